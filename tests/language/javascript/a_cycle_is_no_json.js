const ring = { name: "ring" };
ring.next = ring;
JSON.stringify(ring); // expect error: contains itself
