//! What can be wrong with a block.

messages! {
    closes_nothing(word) => "`{word}` has no block to close", "`{word}` ничего не закрывает";
    belongs_to_nothing(word) => "`{word}` has nothing to continue", "перед `{word}` нет подходящего блока";
    align_it() =>
        "put it right under the start of its block, and check the blocks above",
        "поставьте это слово точно под началом его блока и проверьте блоки выше";
    never_closed(word) => "this `{word}` is never closed", "этот блок `{word}` не закрыт";
    add_end() => "add `end` where the block ends", "допишите `конец` там, где блок кончается";
    no_body() => "a block must follow this line", "после этой строки должен идти блок";
    no_body_hint() =>
        "indent the lines that belong to it, or put them in `{{ }}`",
        "сдвиньте вправо строки, которые к ней относятся, или возьмите их в `{{ }}`";
    only_one() =>
        "only the next statement belongs to this block",
        "к этому блоку относится только одна следующая команда";
    uneven_inside() =>
        "this line is out of line with its neighbours; it is read as part of the block above",
        "отступ этой строки не такой, как у соседних; она отнесена к блоку выше";
    uneven_outside() =>
        "this line is out of line with its neighbours; it is read as outside the block above",
        "отступ этой строки не такой, как у соседних; она не отнесена к блоку выше";
}
