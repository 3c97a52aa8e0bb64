// Lives quietly, and strikes only when a few blows will finish someone worth finishing.
function vulture(me, others, storage) {
    if (me.hp < 45) return heal();

    const damage = 5 + 1.25 * me.levels.attack;
    const harvest = 5 + 2 * me.levels.farm;
    const [prey] = others
        .filter(bot => bot.hp <= damage * 3 && bot.worth / 2 > harvest * 20)
        .sort((a, b) => b.worth - a.worth);
    if (prey) return attack(prey.uid);

    const skill = me.levels.attack < me.levels.farm - 4 ? "attack" : "farm";
    return me.gold >= cost(me.levels[skill]) ? upgrade(skill) : farm();
}
