// Gold Battle as a plain loop, with no limits and no isolation: node arena_loop.js ROUNDS BOT.js...
"use strict";

const fs = require("node:fs");

/**
 * @typedef {"heal" | "attack" | "shield" | "farm"} Skill
 * @typedef {{kind: string, uid?: number, skill?: Skill}} Move
 * @typedef {(me: object, others: object[], storage: object) => Move | undefined} Bot
 * @typedef {object} Fighter
 * @property {Bot} bot
 * @property {number} uid
 * @property {number} hp
 * @property {number} shield
 * @property {number} gold
 * @property {number} worth
 * @property {Record<Skill, number>} levels
 * @property {object} storage
 * @property {boolean} stunned
 */

let turnNumber = 0;

const commands = {
    heal: () => ({ kind: "heal" }),
    shield: () => ({ kind: "shield" }),
    farm: () => ({ kind: "farm" }),
    attack: (/** @type {number} */ uid) => ({ kind: "attack", uid }),
    stun: (/** @type {number} */ uid) => ({ kind: "stun", uid }),
    upgrade: (/** @type {Skill} */ skill) => ({ kind: "upgrade", skill }),
    cost: (/** @type {number} */ level) => 2.5 * level * level + 2.5 * level + 10,
    turn: () => turnNumber,
};

/**
 * @param {string} file
 * @returns {Bot}
 */
function load(file) {
    const make = new Function(...Object.keys(commands), `return (${fs.readFileSync(file, "utf8")});`);
    return make(...Object.values(commands));
}

/**
 * @template T
 * @param {T[]} items
 */
function shuffle(items) {
    for (let last = items.length - 1; last > 0; last--) {
        const other = Math.floor(Math.random() * (last + 1));
        const item = items[last];
        items[last] = items[other];
        items[other] = item;
    }
    return items;
}

/**
 * @param {Fighter} fighter
 * @param {Fighter[]} living
 */
function choose(fighter, living) {
    const { uid, hp, gold, shield, levels } = fighter;
    const others = [];
    for (let place = 0; place < living.length; place++) {
        const other = living[place];
        if (other === fighter) continue;
        others.push({ uid: other.uid, hp: other.hp + other.shield, worth: other.worth, attack: other.levels.attack });
    }
    try {
        return fighter.bot({ uid, hp, gold, shield, levels: { ...levels } }, shuffle(others), fighter.storage);
    } catch {
        return undefined;
    }
}

/** @param {Fighter[]} living */
function playTurn(living) {
    const moves = living.map(fighter => (fighter.stunned ? undefined : choose(fighter, living)));
    /** @type {[Fighter, Fighter][]} */
    const blows = [];
    living.forEach((fighter, place) => {
        fighter.stunned = false;
        if (moves[place]?.kind === "heal") fighter.hp = Math.min(100, fighter.hp + fighter.levels.heal + 5);
    });
    living.forEach((fighter, place) => {
        const move = moves[place];
        if (move?.kind === "farm") {
            fighter.gold += 2 * fighter.levels.farm + 5;
            fighter.worth += 2 * fighter.levels.farm + 5;
            fighter.hp -= 2;
        } else if (move?.skill && fighter.gold >= commands.cost(fighter.levels[move.skill])) {
            fighter.gold -= commands.cost(fighter.levels[move.skill]++);
        } else if (move?.uid !== undefined) {
            const target = living.find(other => other.uid === move.uid && other !== fighter);
            if (target && move.kind === "stun") {
                target.stunned = true;
            } else if (target) {
                const damage = 1.25 * fighter.levels.attack + 5;
                target.hp -= Math.max(0, damage - target.shield);
                target.shield = Math.max(0, target.shield - damage);
                blows.push([fighter, target]);
            }
        }
    });
    living.forEach((fighter, place) => {
        if (moves[place]?.kind === "shield") fighter.shield += 1.5 * fighter.levels.shield + 5;
    });
    const rewards = blows.map(([, target]) => (target.hp > 0 ? 0 : Math.ceil(target.worth / 2)));
    blows.forEach(([attacker], blow) => {
        attacker.gold += rewards[blow];
        attacker.worth += rewards[blow];
    });
}

/** @param {Bot[]} bots */
function playRound(bots) {
    const uids = shuffle([...Array(100).keys()]);
    const fighters = bots.map((bot, place) => {
        const levels = { heal: 0, attack: 0, shield: 0, farm: 0 };
        return { bot, uid: uids[place], hp: 100, shield: 0, gold: 25, worth: 0, levels, storage: {}, stunned: false };
    });
    let living = fighters;
    for (turnNumber = 1; turnNumber <= 1000 && living.length > 1; turnNumber++) {
        playTurn(living);
        living = living.filter(fighter => fighter.hp > 0);
    }
    return fighters;
}

const rounds = Number(process.argv[2]);
const bots = process.argv.slice(3).map(load);
const results = bots.map(bot => ({ name: bot.name, worth: 0 }));
for (let round = 0; round < rounds; round++) {
    playRound(bots).forEach((fighter, place) => (results[place].worth += fighter.worth / rounds));
}
console.log(JSON.stringify({ bots: results }));
