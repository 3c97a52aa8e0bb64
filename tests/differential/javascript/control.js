outer: for (let i = 0; i < 3; i++) {
  for (let j = 0; ; j++) {
    if (j > i) continue outer;
    if (i == 2) break outer;
    console.log(i, j);
  }
}
block: { console.log("in"); break block; }
for (const n of [1, 2, 3, 4]) {
  switch (n) {
    case 1: console.log("one");
    case 2: console.log("two"); break;
    default: console.log("other");
    case 4: continue;
  }
  console.log("after", n);
}
switch (true) { case 1 > 2: console.log("no"); break; case 2 > 1: console.log("yes"); }
for (var i = 0, j = 3; i < j; i++, j--) console.log(i, j);
for (i = 2; i--;) console.log(i);
for (key in { a: 1 }) console.log(key);
for ([i, j] of [[5, 6]]) console.log(i, j);
function guarded(value) {
  try { throw value; } catch (caught) { return caught; } finally { console.log("finally"); }
}
console.log(guarded("text"), guarded({ code: 1 }), guarded(new Error("bad")).message);
try { throw new RangeError("far"); } catch ({ name, message }) { console.log(name, message); }
try { null.x; } catch { console.log("caught"); }
try { const fixed = 1; fixed = 2; } catch (error) { console.log("constant"); }
i > 0 && console.log("and"), i > 9 || console.log("or");
console.log(i < 0 ? "low" : i < 9 ? "middle" : "high", i?.5:1);
