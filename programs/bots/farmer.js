// Farms, and buys a farming level whenever it will pay for itself before the round ends.
function farmer(me, others, storage) {
    if (me.hp <= 70) return heal();

    // A level adds 2 gold to each harvest, and about two turns in three are harvests.
    const gain = 2 * (1000 - turn()) * 2 / 3;
    const price = cost(me.levels.farm);
    if (me.gold >= price && gain > price / 4) return upgrade("farm");
    return farm();
}
