// given flags: --max-steps 100000
/(a+)+b/.test("a".repeat(40)); // expect error: steps
