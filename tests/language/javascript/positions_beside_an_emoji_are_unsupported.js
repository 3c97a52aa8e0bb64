const face = "a😀b";
console.log(face.indexOf("b")); // expect error: an emoji takes two
