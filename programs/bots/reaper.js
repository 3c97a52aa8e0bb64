// Lets the others grow rich, arms itself late, and then hunts them one by one, the richest first.
function reaper(me, others, storage) {
    const ARM = 600, HUNT = 900;
    if (me.hp < 65) return heal();

    if (turn() < HUNT) {
        const skill = turn() >= ARM ? "attack" : me.levels.heal < me.levels.farm / 3 ? "heal" : "farm";
        return me.gold >= cost(me.levels[skill]) ? upgrade(skill) : farm();
    }

    // `others` comes shuffled, so the victim is remembered by its UID.
    if (!others.some(bot => bot.uid === storage.victim)) {
        storage.victim = others.reduce((best, bot) => (bot.worth > best.worth ? bot : best)).uid;
    }
    return attack(storage.victim);
}
