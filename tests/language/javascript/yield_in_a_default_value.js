// given flags: --dialect javascript
function* f(a = yield 1) {} // expect error: not inside the body of a function
f();
