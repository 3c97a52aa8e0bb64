const counts = {};
// expect: undefined
// expect error: `constructor` is not supported
for (const word of ['cat', 'constructor']) console.log(counts[word]);
