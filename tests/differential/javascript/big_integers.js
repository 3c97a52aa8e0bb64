let product = 1n;
for (let i = 1n; i <= 25n; i++) product *= i;
console.log(`${product}`, product.toString(16), typeof 5n, String(-7n / 2n), String(-7n % 2n), Number(12n) + 1);
console.log(5n === 5, 5n == 5, 5n < 6, 0n ? "yes" : "no", BigInt("123456789012345678901") > 2n ** 64n);
try { 1n + 1; } catch (error) { console.log(error.name); }
let [a, b] = [0, 1];
for (let i = 0; i < 90; i++) [a, b] = [b, a + b];
console.log(a, Number.MAX_SAFE_INTEGER + 2);
