//! The misconceptions that can be named, in words for the student.

use crate::base::diagnostic::Text;
use crate::judge::Diagnosis;

macro_rules! mistakes {
    ($($name:ident $code:literal: $title_en:literal, $title_ru:literal, $advice_en:literal, $advice_ru:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mistake { $($name),* }

        impl From<Mistake> for Diagnosis {
            fn from(mistake: Mistake) -> Self {
                match mistake {$(
                    Mistake::$name => Self {
                        code: $code,
                        title: Text::new($title_en, $title_ru),
                        advice: Text::new($advice_en, $advice_ru),
                    },
                )*}
            }
        }
    };
}

mistakes! {
    ForgotBorder "forgot-border": "forgot a border", "забыта граница поля",
        "The program reaches for a cell outside the field. Before each look at a neighbour, check that x is from 0 to size_x - 1 and y from 0 to size_y - 1.",
        "Программа обращается к клетке за пределами поля. Перед каждым обращением к соседу проверяйте, что x — от 0 до size_x - 1, а y — от 0 до size_y - 1.";
    SquareOnly "square-only": "width and height mixed up", "перепутаны ширина и высота",
        "The program is right only on square fields. x goes with size_x, and y with size_y.",
        "Программа верна только на квадратных полях. Для x нужен size_x, а для y — size_y.";
    SkipsBorder "skips-border": "skips a border row or column", "пропущена крайняя строка или столбец",
        "The cells along a border are left out. Check where your loops and conditions start and end: the first cell is 0, and the last is size - 1.",
        "Клетки вдоль края поля не рассматриваются. Проверьте границы циклов и условий: первая клетка — 0, последняя — size - 1.";
    Wraps "wraps-round": "wraps round the border", "выход за край с другой стороны",
        "The program steps over a border and comes back on the opposite side. An index of -1 can mean the last item, so check for x < 0 and y < 0 yourself.",
        "Программа выходит за край и попадает на противоположную сторону поля. Индекс -1 может означать последний элемент, поэтому проверяйте x < 0 и y < 0 сами.";
    DisplacedBall "displaced-ball": "ignores the displaced ball", "не учтён второй шарик",
        "A swap moves two balls, and either may line up. The program checks only the one that was pushed.",
        "При обмене сдвигаются два шарика, и ряд может составить любой из них. Программа проверяет только тот, который двигали.";
    Zeros "zeros-as-line": "zeros counted as a line", "нули посчитаны рядом",
        "Three empty cells side by side are taken for a line. Check that the cell is not 0.",
        "Три пустые клетки подряд принимаются за ряд. Проверяйте, что в клетке не 0.";
    CentreTwice "centre-twice": "a cross's centre counted twice", "центр креста посчитан дважды",
        "Where a row and a column cross, as in an L or a T, the shared ball is counted in both. It is one ball.",
        "Там, где строка и столбец пересекаются (буквы Г и Т), общий шарик считается в обоих. А он один.";
    OneOfTwoLines "one-of-two-lines": "only one of two crossing lines", "учтён только один из двух рядов",
        "Where a row and a column cross, only one of them is taken. Find both before you clear or count anything.",
        "Там, где строка и столбец пересекаются, берётся только один ряд. Сначала найдите оба, а потом очищайте и считайте.";
    FloodFill "flood-fill": "flood fill", "заливка вместо рядов",
        "Every touching ball of the same colour is taken. Only balls that stand in a line of three or more belong to a combination.",
        "Берутся все соседние шарики того же цвета. В комбинацию входят только те, что стоят в ряду из трёх и более.";
    UpsideDown "y-upside-down": "y is upside down", "ось y перевёрнута",
        "Up and down have changed places. y grows upwards: `up` is y + 1, and row 0 is the bottom one.",
        "Верх и низ поменялись местами. Ось y направлена вверх: `up` — это y + 1, а строка 0 — нижняя.";
    Mirrored "left-right-swapped": "left and right mixed up", "перепутаны лево и право",
        "x grows to the right: `right` is x + 1 and `left` is x - 1.",
        "Ось x направлена вправо: `right` — это x + 1, а `left` — x - 1.";
    Transposed "x-y-swapped": "x and y mixed up", "перепутаны x и y",
        "The two coordinates have changed places. x is the column and comes first; y is the row.",
        "Координаты поменялись местами. Сначала идёт x — номер столбца, затем y — номер строки.";
    FromOne "counts-from-one": "cells counted from 1", "клетки нумеруются с 1",
        "The coordinates are too large by one. Both x and y start from 0.",
        "Координаты больше верных на единицу. И x, и y начинаются с 0.";
    OneAxis "one-axis": "rows or columns only", "только строки или только столбцы",
        "Lines and moves go both across and up and down, but the program looks one way only.",
        "Ряды и ходы бывают и по горизонтали, и по вертикали, а программа смотрит только в одну сторону.";
    PairsPop "pairs-pop": "two balls taken for a line", "два шарика приняты за ряд",
        "A line needs at least three balls. Check whether you count the ball itself twice.",
        "В ряду должно быть не меньше трёх шариков. Проверьте, не считаете ли вы сам шарик дважды.";
    OnlyThree "only-three": "long lines cut short", "длинные ряды обрезаны",
        "Only some of a long line is taken. Follow the line both ways until the colour changes.",
        "Из длинного ряда берётся только часть. Идите по ряду в обе стороны, пока не сменится цвет.";
    PopsEverything "pops-everything": "pops every combination", "лопаются все комбинации",
        "Only the combination through the given cell should pop in this part.",
        "В этой части должна лопнуть только комбинация, проходящая через данную клетку.";
    Falls "balls-fall": "balls fall too early", "шарики падают раньше времени",
        "Nothing falls in this part: leave the popped cells empty.",
        "В этой части ничего не падает: оставьте лопнувшие клетки пустыми.";
    OneWave "one-wave": "the cascade stops early", "каскад обрывается",
        "After one fall, or none, the program stops counting. Pop and drop again and again, until a wave pops nothing.",
        "После одного падения или вовсе без него программа перестаёт считать. Лопайте и роняйте шарики снова и снова, пока что-то лопается.";
    ShortFall "short-fall": "balls fall by one cell only", "шарики падают только на одну клетку",
        "A ball must fall all the way, however many empty cells are under it.",
        "Шарик должен упасть до конца, сколько бы пустых клеток под ним ни было.";
    FallSwaps "fall-swaps-balls": "falling also swaps balls", "при падении шарики меняются местами",
        "`move` down also swaps two balls when that makes a line. Drop a ball only if the cell under it is empty.",
        "`move` вниз меняет местами и два шарика, если получается ряд. Роняйте шарик, только если клетка под ним пуста.";
    SwapStays "swap-not-undone": "swap not undone", "обмен не отменён",
        "The next move is tried on a field that still has the last swap in it. Swap back, or work on a full copy: copying a list of lists does not copy the inner lists.",
        "Следующий ход пробуется на поле, где остался прошлый обмен. Меняйте шарики обратно или работайте с полной копией: при копировании списка списков внутренние списки не копируются.";
    NotRestored "field-not-restored": "popped balls not put back", "лопнувшие шарики не возвращены",
        "The next move is tried on a field that has lost balls. Moving back does not undo `pop`: save the field, and restore it with `set`.",
        "Следующий ход пробуется на поле, где уже не хватает шариков. Обратный ход не отменяет `pop`: сохраните поле и восстанавливайте его через `set`.";
    ChainedEquality "chained-equality": "`a == b == c` is not a chain here", "`a == b == c` здесь не цепочка",
        "In this language `a == b == c` compares the truth of `a == b` with `c`. Write `a == b && b == c`.",
        "В этом языке `a == b == c` сравнивает с `c` результат сравнения `a == b`. Пишите `a == b && b == c`.";
    Inverted "answer-inverted": "yes and no changed places", "«да» и «нет» перепутаны",
        "The program says no to every legal move and yes to the others.",
        "Программа отвечает «нет» на возможные ходы и «да» на остальные.";
    SameAnswer "same-answer": "the same answer every time", "всегда один и тот же ответ",
        "The answer does not depend on the field. Follow the program on one case to see which branch it never takes.",
        "Ответ не зависит от поля. Проследите работу программы на одном примере и найдите ветку, в которую она не попадает.";
    Untouched "field-untouched": "the field is never changed", "поле не меняется",
        "What is judged is the field that the program leaves. Empty each popped cell with `set(x, y, 0)`.",
        "Проверяется поле, которое осталось после программы. Очищайте каждую лопнувшую клетку через `set(x, y, 0)`.";
    PopsACopy "pops-a-copy": "pops in a copy of the field", "шарики лопаются в копии поля",
        "The program works out the right field but keeps it to itself. Write it back with `set(x, y, value)`.",
        "Программа находит верное поле, но только в своей копии. Запишите его обратно через `set(x, y, значение)`.";
    WrongScore "wrong-score": "right move, wrong score", "ход верный, очки — нет",
        "The move is a best one, but its score is not the number of balls that it pops.",
        "Ход выбран лучший, но его очки не равны числу лопнувших шариков.";
    WrongMove "wrong-move": "right score, wrong move", "очки верные, ход — нет",
        "The best score is found, but the move given is not the one that earns it. Save the move whenever you save the score.",
        "Лучший счёт найден, но назван не тот ход, который его даёт. Запоминайте ход каждый раз, когда запоминаете очки.";
    EndlessFall "endless-fall": "endless loop while balls fall", "бесконечный цикл при падении шариков",
        "The program shifts a column again and again though nothing changes. When only empty cells are left above, it must stop.",
        "Программа снова и снова сдвигает столбец, хотя ничего не меняется. Когда выше остались только пустые клетки, нужно остановиться.";
    Endless "endless-loop": "endless loop", "бесконечный цикл",
        "The program does not finish even on a tiny field. Check that each loop changes what its condition tests.",
        "Программа не завершается даже на крошечном поле. Проверьте, что каждый цикл меняет то, что стоит в его условии.";
}

impl Mistake {
    /// Whether only a wrong idea of the lab gives this. A misread bound, loop or block could give the others.
    pub fn is_the_students(self) -> bool {
        use Mistake::*;
        matches!(
            self,
            SquareOnly
                | DisplacedBall
                | Zeros
                | CentreTwice
                | OneOfTwoLines
                | FloodFill
                | UpsideDown
                | Mirrored
                | Transposed
                | OnlyThree
                | PopsEverything
                | Falls
                | FallSwaps
        )
    }
}
