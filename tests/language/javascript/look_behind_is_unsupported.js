console.log(/(?<=a)b/.test("ab")); // expect error: regular expression /(?<=a)b/
