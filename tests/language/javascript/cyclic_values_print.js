const ring = { name: "ring" };
ring.next = ring;
console.log(ring); // expect: { name: 'ring', next: [Circular] }
JSON.stringify(ring); // expect error: contains itself
