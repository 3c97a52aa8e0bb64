console.log("2024-05".match(/(?<year>\d+)-(?<month>\d+)/).groups.month);
console.log("$5 €7 $9".match(/(?<=\$)\d/g).join(), "ab cb".replace(/(?<!a)b/, "!"), /^\p{L}+$/u.test("шар"));
