// Farms behind a shield that can take several turns of blows from everyone at once.
function bulwark(me, others, storage) {
    const volley = others.reduce((sum, bot) => sum + 5 + 1.25 * bot.attack, 0);
    if (me.hp < 60) return heal();
    if (me.shield < Math.min(volley * 2, 150)) return shield();

    const { levels } = me;
    const skill = levels.shield < levels.farm / 2 ? "shield" : levels.heal < levels.farm / 2 ? "heal" : "farm";
    if (turn() < 850 && me.gold >= cost(levels[skill])) return upgrade(skill);
    return farm();
}
