async function fail() { throw new Error("lost"); } // expect error: lost
fail();
console.log("first"); // expect: first
