'use strict';
function set() { free = 1; }
set();
console.log(free); // expect: 1
// expect error: undeclared `other`
try { other = 2; } catch (error) { console.log(error.name); }
