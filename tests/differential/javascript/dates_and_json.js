const day = new Date("2024-02-28T10:30:00Z");
day.setUTCDate(day.getUTCDate() + 2);
console.log(day, day.getUTCDay(), (day - new Date(Date.UTC(2024, 0, 1))) / 36e5, day > new Date(0), new Date("x").getTime());
console.log(JSON.stringify({ day, a: 1, b: [2] }, (key, value) => (key === "a" ? undefined : value)));
console.log(JSON.stringify({ a: 1, b: 2 }, ["b"]), JSON.parse('{"a":[1,2]}', (key, value) => (value === 2 ? 20 : value)));
