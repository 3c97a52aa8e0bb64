// given input: 3 4
console.log(prompt("where?") + 1, prompt()); // expect: 3 41 null
