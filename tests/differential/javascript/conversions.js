console.log("3" + 1, "3" - 1, "3" * "4", 1 + true, 1 + null, 1 + undefined, [1, 2] + "", "" + {}, +"", +"a", -"2");
console.log("1" == 1, "1" === 1, null == undefined, null === undefined, null == 0, 0 == false, "" == 0, NaN == NaN);
console.log([1] == [1], [1, 2] == "1,2", [] == false, undefined == 0, "a" != "a", NaN !== NaN, true == 1, true === 1);
console.log(undefined < 1, undefined >= 1, !(undefined > 1), null >= 0, "10" < "9", "10" < 9, NaN <= NaN, true > 0);
console.log(1 == 1 == 1, 2 == 2 == 2, 3 > 2 > 1);
console.log(!!"", !!"0", !![], !!{}, !!NaN, !!0, !!null, !!new Set(), Boolean(-1));
console.log(0 || "a", 1 && "b", null && 1, "" ?? 1, undefined ?? 2, 0 ?? 3);
console.log(typeof 1, typeof 1.5, typeof "", typeof true, typeof undefined, typeof null, typeof [], typeof {});
console.log(typeof (() => 1), typeof Math.max, typeof neverDeclared, typeof class {}, void 0);
console.log(String(null), String([1, [2, 3], null]), `${undefined} ${[1, 2]} ${{}} ${1.0} ${true} ${`in${1 + 1}`}`);
let text = "5";
text++;
let missing;
missing += 1;
console.log(text, missing);
switch ("1") { case 1: console.log("loose"); break; default: console.log("strict"); }
