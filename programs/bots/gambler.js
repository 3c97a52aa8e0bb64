// Leaves each turn to chance, with the odds on the side of farming.
function gambler(me, others, storage) {
    const pick = items => items[Math.floor(Math.random() * items.length)];
    if (me.hp < 50) return heal();

    const affordable = Object.keys(me.levels).filter(skill => me.gold >= cost(me.levels[skill]));
    const roll = Math.random();
    if (roll < 0.1) return stun(pick(others).uid);
    if (roll < 0.2) return attack(pick(others).uid);
    if (roll < 0.3) return shield();
    if (roll < 0.5 && affordable.length > 0) return upgrade(pick(affordable));
    return farm();
}
