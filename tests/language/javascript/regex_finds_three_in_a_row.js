console.log(/([1-5])\1\1/.test("0001121"), "1222233".match(/(\d)\1{2,}/)[0]); // expect: false 2222
console.log("aXbxc".split(/x/i), "<a><b>".match(/<.+?>/)[0], /^(?!0)\d+$/.test("012")); // expect: [ 'a', 'b', 'c' ] <a> false
