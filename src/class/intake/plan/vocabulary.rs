//! Words that mean something in the name of a file. Each list is in lower case, with spaces between its words.

pub const GROUP_WORDS: &str =
    "class grade group period per hour year room klass класс кл группа гр подгруппа поток смена";
/// These are a class only before a letter, since `Block 2` may be a part.
pub const LETTERED_GROUP_WORDS: &str = "block set section form";
pub const SCHOOL_WORDS: &str = "school high academy college школа сош лицей гимназия";
pub const VERSION_WORDS: &str = "v ver version try attempt rev revision версия попытка";
pub const VARIANT_WORDS: &str = "вариант variant var вар";
pub const NEWER_WORDS: &str = "new final last latest fix fixed corrected updated submitted again redo retake resent \
    новый новая новое новые итог финал еще раз заново повторно испр";
pub const NEWER_STEMS: &str = "исправ итогов финальн окончательн последн переделан доработ пересдач обновлен isprav resubmi отправленн автосохран";
pub const OLDER_WORDS: &str = "old working draft drafts backup copy conflicted autosaved kopiya старый старая старое старые копия черновик черновики рабочие";
/// A folder so named holds the work that came apart from the rest.
pub const LATE_WORDS: &str = "late latecomers overdue поздно поздние позже долги должники досдача";
pub const LATE_STEMS: &str = "опозда досда просроч";
/// The game that the lab is about, with `3` for its number in any spelling.
pub const GAME_NAMES: [&str; 6] = ["match 3", "матч 3", "3 в ряд", "3 v ryad", "3 in a row", "3 in row"];
/// Editors number their untitled files so.
pub const UNTITLED_WORDS: &str = "untitled document project проект документ безымянный текстовый папка";
/// These name nobody.
pub const COMMON_WORDS: &str = "main program prog code src source sources solution solutions sol answer answers report \
    readme notes note test tests doc docs file files folder archive submission submissions handins tasks parts helpers \
    helper utils util common lib venv bin debug release img image images pics photo photos screens screenshot screenshots \
    py cpp pas js cs java txt tar docx python pascal and of otchet otchyot reshenie class grade отчет отчеты решение \
    решения программа программы код ответ ответы файл файлы архив работы задания задачи части тест тесты фото скрин \
    скрины скриншот скриншоты снимок экрана по на для без имени информатика информатике домашнее домашняя питон паскаль класс класса";
pub const TEACHERS_WORDS: &str = "teacher teachers model reference rubric criteria template starter sample example examples \
    statement handout exemplar skeleton instructor instructions etalon образец образцы пример примеры шаблон шаблоны условие \
    условия критерии материалы учитель учителя разбор";
/// The teacher's too, unless a part is named in or under them: there are students called Marks.
pub const PAPERWORK_WORDS: &str = "roster marks grades slides worksheet список журнал оценки презентация конспект тз";
pub const TEACHERS_STEMS: &str = "эталон учительск преподавател методич заготовк";
/// People are called these too, so their place decides what they are.
pub const ALSO_NAMES: &str = "new last late old main code sample marks key my новый старый";
/// What the answers to the task are called.
pub const ANSWERS_WORDS: &str = "solution solutions answers tests решение решения ответы тесты";
