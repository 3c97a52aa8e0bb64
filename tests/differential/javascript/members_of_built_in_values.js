const date = new Date(0), promise = Promise.resolve(1);
console.log("getTime" in date, "toUTCString" in date, "time" in date);
console.log("test" in /a/, "ignoreCase" in /a/, "pattern" in /a/);
console.log("finally" in promise, "state" in promise);
console.log("stack" in new Error("a"), "length" in function () {}, "push" in new Int8Array(1), "push" in []);
console.log((5)["len" + "gth"]);
console.log("next" in [1].values(), "next" in [1]);
