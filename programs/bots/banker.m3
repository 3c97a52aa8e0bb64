// Invests in farming and healing for most of the round, then spends its savings on a shield.
function banker(me, others, storage) {
    if (me.hp < 75) return heal()

    if (turn() > 800) {
        if (me.gold >= cost(me.levels.shield) and me.levels.shield < 25) return upgrade("shield")
        if (me.shield < 400) return shield()
        return farm()
    }

    if (me.levels.heal * 2 < me.levels.farm and me.gold >= cost(me.levels.heal)) return upgrade("heal")
    if (me.gold >= cost(me.levels.farm)) return upgrade("farm")
    return farm()
}
