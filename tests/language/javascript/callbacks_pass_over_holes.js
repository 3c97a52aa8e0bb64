const byUid = [];
byUid[3] = "three";
byUid.forEach((name, uid) => console.log(uid, name)); // expect: 3 three
for (const uid in byUid) console.log(uid); // expect: 3
console.log(Array(2).map(() => 1)[0], Array(2).fill().map(() => 1)[0]); // expect: undefined 1
