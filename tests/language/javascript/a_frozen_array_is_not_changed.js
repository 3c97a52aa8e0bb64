const sizes = Object.freeze([1]);
sizes[0] = 2; // expect error: `Object.freeze(sizes); sizes… = …` is not supported
