//! The words of the reports.

use crate::base::diagnostic::Text;
use crate::session::tournament::rules::Refusal;

messages! {
    title() => "Gold Battle", "Битва за золото";
    summary(bots, rounds, seed) =>
        "bots: {bots}, rounds: {rounds}, seed: {seed}",
        "ботов: {bots}, раундов: {rounds}, зерно: {seed}";
    rank() => "rank", "место";
    bot() => "bot", "бот";
    worth() => "worth", "богатство";
    interval() => "95% interval", "интервал 95%";
    low() => "95% from", "95% от";
    high() => "95% to", "95% до";
    wins() => "wins", "победы";
    kills() => "kills", "убийства";
    survival() => "survival", "выживание";
    errors() => "errors", "ошибки";
    wasted() => "wasted", "впустую";
    level_with_next() => "level with next", "наравне со следующим";
    level_mark() =>
        "≈ these rounds cannot tell this bot from the next one; more rounds may",
        "≈ по этим раундам бота не отличить от следующего; возможно, нужно больше раундов";
    first_error(bot, count, round, turn) =>
        "{bot}: turns lost to errors: {count}; the first was in round {round}, turn {turn}",
        "{bot}: ходов потеряно из-за ошибок: {count}; первая была в раунде {round}, ход {turn}";
    first_waste(bot, count, round, turn, cause) =>
        "{bot}: turns wasted: {count}; the first was in round {round}, turn {turn}: {cause}",
        "{bot}: ходов впустую: {count}; первый был в раунде {round}, ход {turn}: {cause}";
    left_out(file, cause) => "{file} did not play: {cause}", "{file} не играл: {cause}";

    not_a_move() => "what it returned is not a move", "бот вернул не ход";
    no_such_target() => "no living bot has that UID", "живого бота с таким UID нет";
    own_target() => "a bot cannot aim at itself", "бот не может целиться в себя";
    no_such_skill() =>
        "the skills are heal, attack, shield and farm",
        "есть только навыки heal, attack, shield и farm";
    too_dear() => "not enough gold for the upgrade", "на улучшение не хватает золота";

    log_heading(bot, round) => "{bot} in round {round}", "{bot} в раунде {round}";
    turn() => "turn", "ход";
    gold() => "gold", "золото";
    shield() => "shield", "щит";
    levels() => "levels: heal/attack/shield/farm", "уровни: heal/attack/shield/farm";
    action() => "move", "действие";
    stunned() => "stunned", "оглушён";
    lost(cause) => "turn lost: {cause}", "ход потерян: {cause}";
    died() => "died", "погиб";

    worth_chart(round) => "Worth in round {round}", "Богатство в раунде {round}";
    hp_chart(round) => "HP in round {round}", "HP в раунде {round}";
    chart_help() =>
        "Tick bots in the table, or point at one, to pick out their lines. A cross marks a death.",
        "Отметьте ботов в таблице или наведите на одного, чтобы выделить их линии. Крестик означает гибель.";
}

pub fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::NotAMove => not_a_move(),
        Refusal::NoSuchTarget => no_such_target(),
        Refusal::OwnTarget => own_target(),
        Refusal::NoSuchSkill => no_such_skill(),
        Refusal::TooDear => too_dear(),
    }
}
