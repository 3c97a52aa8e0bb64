// Long strings that grow and shrink at both ends, beside arrays that do the same.
let seed = 7;
const next = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const pieces = ["a", "я", "ёж", "xyz", "№1", ""];
let pool = [["b".repeat(300), [..."b".repeat(300)]]];
let checked = 0;
for (let round = 0; round < 1500; round++) {
  let [text, letters] = pool[next(4) ? pool.length - 1 : next(pool.length)];
  const [one, other] = [pieces[next(6)], pieces[next(6)]];
  const way = next(6);
  if (way < 2) [text, letters] = [one + text, [...one, ...letters]];
  else if (way === 2) [text, letters] = [text + one, [...letters, ...one]];
  else if (way === 3) [text, letters] = [`${one}${text}${other}`, [...one, ...letters, ...other]];
  else if (way === 4) [text, letters] = [text.slice(1), letters.slice(1)];
  else [text, letters] = [text.substring(0, text.length - 1), letters.slice(0, -1)];
  pool = [...pool.slice(-3), [text, letters]];
  for (const [kept, own] of pool) {
    const at = next(own.length);
    if (kept[at] === own[at] && kept.length === own.length && kept.slice(at, at + 3) === own.slice(at, at + 3).join("")) checked++;
  }
  if (round % 100 === 0) console.log(text === letters.join(""), text.indexOf("№"), text.slice(0, 20), text.slice(-20));
}
console.log(checked);
