const key = "toFixed";
console.log((1.5)[key]); // expect error: `toFixed` is not supported
