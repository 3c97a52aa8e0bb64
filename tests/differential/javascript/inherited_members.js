class Cell {}
console.log('toString' in {}, 'size' in {}, 'toString' in Object.create(null));
console.log({}['constructor'] === Object, new Cell()['constructor'].name);
