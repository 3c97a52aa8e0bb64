# Farms until it is hit, then stuns the best-armed bot and mends before it goes back to work.
def sentry(me, others, storage):
    was_hit = me.hp + me.shield < storage.get("expected", 0)
    # Farming costs 2 HP, so only a larger loss is a blow.
    storage["expected"] = me.hp + me.shield - 2

    if was_hit and me.hp > 30:
        return stun(max(others, key=lambda bot: bot.attack).uid)
    if me.hp < 80:
        return heal()
    if me.levels.heal < me.levels.farm and me.gold >= cost(me.levels.heal):
        return upgrade("heal")
    if me.gold >= cost(me.levels.farm):
        return upgrade("farm")
    return farm()
