//! Piles that a person reads without doubt, and piles that need a question.

use super::{asked_about, check, five_parts, plan};
use crate::base::diagnostic::Text;
use crate::base::files::MemoryFiles;
use crate::base::source::Source;
use crate::class::intake::Intake;
use crate::class::intake::roster::Roster;
use crate::judge::PartNumber;

#[test]
fn one_students_files_stay_together() {
    let table = "
        Ivanov: 1_check.py | 2_remove.py | 3_everything.py => Ivanov=123
        anna: 1_check.py | 2_remove.py | 3_everything.py => anna=123
        Anna Lee: check1.py | remove2.py => Anna Lee=12
        anna: Task1/main.py | Task1/common.py | Task2/main.py => anna=12
        anna: lab1.py | lab2.py => anna=12
        anna: lab31.py | lab32.py => anna=12
        anna: 3.1.py | 3.2.py | 3.3.py => anna=123
        anna: a1.py | a2.py => anna=12
        anna: match3_1.py | match3_5.py => anna=15
        anna: первая.py | вторая.py | Часть IV.py | third task.py => anna=1234
        anna: Лучший ход.py | Лучший ход с падением.py | Убрать все комбинации.py => anna=345
        anna: ConsoleApp1/Program.cs | ConsoleApp2/Program.cs => anna=12
        anna: part1.py | part1 (1).py | part1_v2.py | old/part1.py | part1_recursive.py | part2.py => anna=12
        anna: part1_1.py | part1_2.py | part2.py => anna=12
        anna: Задание 3.py* => anna=123
        anna: Часть 1.py | Часть 2 и 3.py* => anna=123
        anna: part1 15.03.2024.py | part2_2024-03-16.py => anna=12
        Иванов Иван: v1/1.py | v2/1.py | v2/2.py => Иванов Иван=12
        Иванов Иван: Check Move 1.py | Remove Line 2.py => Иванов Иван=12
        submission: lab.py* | board.py | colours.py => submission=123
        submission: Ivanov_1.py | part2.py => Ivanov=12
        class: Ким_1 (верно).py | Ким_1 (не работает).py | Ким_1_вариант2.py | Ким ч.2.py | Ли_1.py => Ким=12 | Ли=1
        class: Ким/Три в ряд/1.py | Ким/Три в ряд 2/1.py | Ли/1.py => Ким=1 | Ли=1
        class: Ким Анна - Лабораторная работа №3.py* | Ли_1.py => Ким Анна=123 | Ли=1
        class: Brown/1.py | Brown/env/Lib/pip/a.py | Brown/env/Lib/six/b.py | Adams/1.py => Adams=1 | Brown=1
        anna: 1.py | env/Lib/pip/a.py | env/Lib/six/b.py => anna=1
        class: s01/part3.py => s01=3
        class: Adams/v1/1.py | Adams/v2/1.py | Brown/1.py | Brown/попытка 2/1.py => Adams=1 | Brown=1
        class: Adams/game.py* | Adams/Description.md* | Brown/Game/1.py | Brown/2.py => Adams=123 | Brown=12
        class: Adams/1. Check Move.py | Adams/2. Remove Line.py | Adams/3. Clear All.py* | Brown/1.py => Adams=123 | Brown=1
        class: Adams/1 Check Move.py | Adams/2 Cut Line.py | Adams/3 Clear All.py | Brown/1 Try Swap.py | Brown/2 Pop Row.py | Brown/3 Wipe Field.py => Adams=123 | Brown=123
        class: Adams/2. Remove Line.py | Adams/3. Clear All.py | Adams/4. Best Move.py | Brown/1.py => Adams=234 | Brown=1
        class: Adams/Check1.py | Adams/Remove2.py | Brown/1.py => Adams=12 | Brown=1
        class: Иванов/20240301_part1.py | Иванов/20240302_part1.py | Петров/1.py => Иванов=1 | Петров=1
        class: Adams/1.py | Brown/1.py | Lesson plan.docx | Slides.pptx | Разбор/1.py => Adams=1 | Brown=1
        class: Ким/1 Проверка Хода.py | Ким/2 Поиск Линии.py | Ким/2 Поиск Линии Рекурсия.py | Ли/1.py => Ким=12 | Ли=1
        class: Adams/FindLine1.cs | Adams/ClearAll2.cs | Brown/1.py => Adams=12 | Brown=1
        class: Иванов/Ivanov_1.py | Иванов/2 рекурсия.py | Иванов/2 цикл.py | Петров/1.py => Иванов=12 | Петров=1
        class: Иванов Иван_1.py | Иван Иванов_2.py | ivanov_ivan_3.py | Петров Пётр_1.py => Иванов Иван=123 | Петров Пётр=1
        class: Семёнов_1.py | семенов 2.py | Петров_9А_1.py | Петров_2.py => Петров=12 | Семёнов=12
        class: Иванов_1.py | Иванов_1_2.py | Иванов_2.py | Петров_1.py => Иванов=12 | Петров=1
        class: Иванов.py* | Пересдача/Иванов.py* | Петров.py* => Иванов=123 | Петров=123
        class: Иванов.py* | late/Иванов_2.py | Петров_1.py | late/Петров_2.py => Иванов=123 | Петров=12
        class: 01.03.2024/Adams_1.py | 08.03.2024/Adams_1.py | 01.03.2024/Brown_1.py | 08.03.2024/Brown_2.py => Adams=1 | Brown=12
        class: Часть 1/Ann Lee_11_assignsubmission_file/a.py | Часть 2/Ann Lee_57_assignsubmission_file/a.py => Ann Lee=12
        class: lee_41_501_part1.py | lee_41_502_part1-1.py | lee_LATE_41_503_part2-1.py | kim_42_text.html => kim= | lee=12";
    check(table, &five_parts());
}

#[test]
fn students_are_told_apart() {
    let table = "
        class: ivan_code/1.py | ivan_python/1.py | olga/1.py => ivan_code=1 | ivan_python=1 | olga=1
        class: game-main/1.py | game-main (1)/1.py => game-main=1 | game-main (1)=1
        v: v01/part1.py | v02/part1.py | v03/part1.py => v01=1 | v02=1 | v03=1
        p: p01/part1.py | p01/part2.py | p02/part1.py | p02/part2.py => p01=12 | p02=12
        pile: 1/part3.py | 3/part3.py => 1=3 | 3=3
        pile: 1.py* | 2.py* | 3.py* => 1=123 | 2=123 | 3=123
        pile: 01_1.py | 01_2.py | 02_1.py | 02_2.py => 01=12 | 02=12
        pile: work1/1.py | work1/2.py | work2/1.py | work2/2.py => work1=12 | work2=12
        pile: Group 1/1.py | Group 2/1.py => Group 1=1 | Group 2=1
        pile: adams_1.py | adams_2.py | brown_3.py => adams=12 | brown=3
        pile: lab.py* | Лаба 3.py* | решение.py* => lab=123 | Лаба 3=123 | решение=123
        pile: lab3.py* | lab3 (1).py* | lab3 (2).py* => lab3=123 | lab3 (1)=123 | lab3 (2)=123
        pile: Урок 2/Иванов.py | Урок 2/Петров_1.py => Иванов= | Петров=1
        Иванова 9А: Kim_1.py | Kim_2.py | Lee_1.py => Kim=12 | Lee=1
        pile: u3_1.py | u4_1.py => u3=1 | u4=1
        pile: 9a1/part1.py | 9a2/part1.py | 9b1/part1.py => a1=1 | a2=1 | b1=1
        pile: 1 группа/Ким.py* | 1 группа/Ли.py* | 2 группа/Ким.py* => Ким (1 группа)=123 | Ким (2 группа)=123 | Ли=123
        pile: Понедельник/Ким/1.py | Вторник/Ли/1.py | Вторник/Пак/1.py => Ким=1 | Ли=1 | Пак=1
        pile: school/1.py | school/9А/Kim/1.py | school/9А/Lee/1.py | school/9Б/Ann Fox/1.py => Ann Fox=1 | Kim=1 | Lee=1
        pile: 9 класс/А/Ким/1.py | 9 класс/Б/Ким/1.py | 12B/Ким/1.py => Ким (9А)=1 | Ким (9Б)=1 | Ким (12B)=1
        pile: группа Орлова/Ким/1.py | группа Зуевой/Ким/1.py => Ким (группа Зуевой)=1 | Ким (группа Орлова)=1
        pile: Иванов и Петрова/Иванов_1.py | Иванов и Петрова/Петрова_1.py | Ким/1.py => Иванов=1 | Ким=1 | Петрова=1
        pile: anna.py* | boris.py* => anna=123 | boris=123
        pile: Adams_1.py | Brown_2.py => Adams=1 | Brown=2
        pile: Adams P 1.py | Adams Z 1.py | Adams V 2.py => Adams P=1 | Adams V=2 | Adams Z=1
        pile: Иванов А.И..py* | Иванов И.А..py* | Иванова А.И..py* => Иванов А.И.=123 | Иванов И.А.=123 | Иванова А.И.=123
        pile: ИвановАИ_1.py | ИвановАЕ_1.py => ИвановАЕ=1 | ИвановАИ=1
        pile: 9А/Anna/1.py | 9Б/Anna/2.py | 9 класс В/Vera.py* => Anna (9А)=1 | Anna (9Б)=2 | Vera=123
        pile: 9.1 Иванов 1.py | 9.2 Иванов 1.py | 9.1 Иванов 2.py => Иванов (9.1)=12 | Иванов (9.2)=1
        pile: 9ит/Иванов.py* | 9фм/Иванов.py* => Иванов (9ИТ)=123 | Иванов (9ФМ)=123
        pile: Monday/1_Ann Lee.py | Monday/1_Bob Fox.py | Monday/2_Eve Kim.py | Brown/1.py => Ann Lee=1 | Bob Fox=1 | Brown=1 | Eve Kim=2
        pile: 20231001_part1.py | 20231001_part2.py | 20231002_part1.py | 20231003_part1.py => 20231001=12 | 20231002=1 | 20231003=1
        pile: 20230138_part1.py | 20230175_part1.py => 20230138=1 | 20230175=1
        pile: Adams/1.py | Brown/1.py | Absent/Davis part1.py | Absent/Evans part2.py => Adams=1 | Brown=1 | Davis=1 | Evans=2
        pile: Period 1/Adams.py* | Period 1/Smith.pdf | Period 2/Adams.py* | Period 2/Jones.pdf => Adams (Period 1)=123 | Adams (Period 2)=123 | Jones= | Smith=
        pile: Mr Fox/Kim/1.py | Mr Fox/Lee/1.py | Mr Fox/Orr/1.py | Ms Day/Kim/1.py | Ms Day/Poe/1.py | Ms Day/Ray/1.py => Kim (Mr Fox)=1 | Kim (Ms Day)=1 | Lee=1 | Orr=1 | Poe=1 | Ray=1
        pile: Bin Li/1.py | Li/1.py | Marks/part1.py => Bin Li=1 | Li=1 | Marks=1
        pile: Иванов_9.1_1.py | Иванов_9.2_2.py | Петров_9.1_1.py => Иванов (9.1)=1 | Иванов (9.2)=2 | Петров=1
        pile: Работа 1.py* | Работа 2.py* | Работа 3.py* => Работа 1=123 | Работа 2=123 | Работа 3=123
        pile: k01.pdf | k02.pdf | k03.rar => k01= | k02= | k03=
        pile: Ким 9А.py* | Ким 9Б.py* => Ким (9А)=123 | Ким (9Б)=123
        pile: Иванов-9-1.py | Иванов-9-2.py | Петров-9-1.py => Иванов=12 | Петров=1
        pile: Вариант 1/Adams.py* | Вариант 1/Brown.py* | Вариант 1/Clark.py* | Вариант 2/Davis Ann.py* => Adams=123 | Brown=123 | Clark=123 | Davis Ann=123
        pile: Мария Ивановна/Иванов/1.py | Мария Ивановна/Петров/2.py => Иванов=1 | Петров=2
        Уроки Петровой: adams/1.py | brown/1.py | clark/1.py => adams=1 | brown=1 | clark=1
        pile: Три в ряд - Adams.py* | Три в ряд - Brown.py* | Три в ряд - Clark.py* => Adams=123 | Brown=123 | Clark=123
        pile: Ann Lee - Match Three.py* | Bob Fox - Match Three.py* => Ann Lee=123 | Bob Fox=123
        pile: Иванов.py* | Петров.pdf | Сидоров.jpg | Козлов.exe | Условие.pdf | оценки.xlsx | check.py => Иванов=123 | Козлов= | Петров= | Сидоров=
        pile: Иванов/1.py | Петров/1.py | Эталон/1.py | solutions/1.py | part2.py => Иванов=1 | Петров=1
        pile: Participant_9_assignsubmission_file_1.py | Participant_12_assignsubmission_file_1.py => Participant (9)=1 | Participant (12)=1
        pile: ivanov_9_2024_1.py | ivanov_9_2024_2.py | petrov_9_2024_1.py => ivanov=12 | petrov=1";
    check(table, &five_parts());
}

#[test]
fn a_folder_is_a_student_or_a_shelf_by_the_names_in_and_around_it() {
    let table = "
        class: Scans/Davis.pdf | Scans/Evans.pdf | Brown/1.py => Brown=1 | Davis= | Evans=
        class: Scans/Abe.pdf | Scans/Ueda.pdf | Abe/1.py | Ueda/1.py => Abe=1 | Ueda=1
        class: Davis/Front.jpg | Davis/Back.jpg | Brown/1.py => Brown=1 | Davis=
        class: Davis/Home/1.py | Davis/School/1.py | Brown/1.py => Brown=1 | Davis=1
        class: Library/Davis part1.py | Library/Evans part2.py | Brown/1.py => Brown=1 | Davis=1 | Evans=2
        class: Monday/1_Ann Lee.py | Monday/2_Bob Fox.py | Brown/1.py => Ann Lee=1 | Bob Fox=2 | Brown=1
        class: adams/Check Move.py* | adams/Remove Line 2.py | brown/1.py => adams=123 | brown=1
        class: Иванов_1_Анна.py | Иванов_1_Борис.py | Петров_1.py => Иванов Анна=1 | Иванов Борис=1 | Петров=1
        class: Abe/1 Try Swap.py | Abe/2 Cut Row.py | Abe/3 Wipe Field.py | Ueda/1.py => Abe=123 | Ueda=1
        class: monday/haddad.py* | monday/mbeki.py* | novak.py* => haddad=123 | mbeki=123 | novak=123
        class: Adams Swap 1.py | Adams Burst 2.py | Brown 1.py => Adams=12 | Brown=1
        class: Abe/Swap1.py | Abe/Burst2.py | Abe/Sweep3.py | Ueda/1.py => Abe=123 | Ueda=1
        class: Abe/1 Legal Move.py | Abe/2 Cut Row.py | Ueda/1.py => Abe=12 | Ueda=1
        class: Иванов/1 Обмен Фишек.py | Иванов/1 Поиск Линии.py | Петров/1.py => Иванов=1 | Петров=1
        class: Abe/Game.py* | Abe/Flowchart.png | Ueda/1.py | Novak/1.py => Abe=123 | Novak=1 | Ueda=1
        class: Abe/Game.py* | Abe/Design.pdf | Ueda/Game.py* | Ueda/Design.pdf => Abe=123 | Ueda=123
        class: abe_z/Game.py* | abe_z/Design.pdf | ueda_k/1.py | novak_t/1.py => abe_z=123 | novak_t=1 | ueda_k=1
        class: Abe/Home/1.py | Abe/School/1.py | Ueda/Home/1.py | Ueda/School/1.py | Mbeki/Home/1.py | Haddad/Home/1.py | Haddad/School/1.py => Abe=1 | Haddad=1 | Mbeki=1 | Ueda=1
        class: abe/For Mr Smith/1.py | ueda/For Mr Smith/1.py | mbeki/For Mr Smith/1.py | haddad/For Mr Smith/1.py => abe=1 | haddad=1 | mbeki=1 | ueda=1
        class: Гусь/PABCWork.NET/1.pas | Заяц/PABCWork.NET/1.pas => Гусь=1 | Заяц=1
        class: s01/Game.py* | s01/Diagram.pdf | s02/Balls.py* => s01=123 | s02=123
        class: Turned in late/Ama Ueda/1.py | Turned in late/Bayo Abe/1.py | Brown/1.py => Ama Ueda=1 | Bayo Abe=1 | Brown=1
        zuri: 1_check.py | 2_remove.py | 3_everything.py => zuri=123
        zuri: Task1/main.py | Task1/common.py | Task2/main.py => zuri=12
        zuri: part1.py | part1 (1).py | old/part1.py | part1_recursive.py | part2.py => zuri=12";
    check(table, &five_parts());
}

#[test]
fn a_word_on_a_list_is_a_name_among_names() {
    let table = "
        class: Abe.py* | Ueda.py* | Main.py* | New.py* | Last.py* => Abe=123 | Last=123 | Main=123 | New=123 | Ueda=123
        class: Abe/1.py | Ueda/1.py | Sample/1.py | Sample solution/1.py => Abe=1 | Sample=1 | Ueda=1
        class: AnnaV1.py | AnnaV2.py | AnnaP1.py | Bob1.py => AnnaP=1 | AnnaV=12 | Bob=1
        class: Abe_1.py | Abe_1_V2.py | Ueda_1.py | Novak_1.py => Abe=1 | Novak=1 | Ueda=1
        class: Ann Late/1.py | Ann New/1.py | Adams/1.py | Adams New/1.py => Adams=1 | Ann Late=1 | Ann New=1
        class: Итогов/1.py | Гусь/1.py | Ким/1.py | Моё решение/1.py => Гусь=1 | Итогов=1 | Ким=1
        class: Abe/1.py | Ueda/1.py | My solution/1.py | Answer Key/1.py => Abe=1 | Ueda=1
        class: Template_Abe.py* | Template_Novak.py* | Template_Ueda.py* => Abe=123 | Novak=123 | Ueda=123
        class: Abe/1.py | Fox/template.py* | Ueda/starter/1.py => Abe=1 | Fox=123 | Ueda=1
        class: attachments.py* | Ueda.py* | attachments (1).py* => attachments=123 | attachments (1)=123 | Ueda=123
        class: Abe/Part A.py | Abe/part_b.py | Гусь/Задача В.py | Ueda/A.py | Ueda/B.py => Abe=12 | Ueda=12 | Гусь=3
        class: Abe (1).py | Abe (2).py | Ueda (1).py | Ueda (2).py | Novak (1).py => Abe=12 | Novak=1 | Ueda=12
        class: Student One_1.py | Student One_2.py | Student Two_2.py => Student One=12 | Student Two=2
        class: Best/part4.py | Abe/part4.py => Abe=4 | Best=4
        class: Abe_T1.py | Abe_T2.py | Abe plan.jpg | Novak_T1.py | Ueda_T2.py => Abe=12 | Novak=1 | Ueda=2
        class: Abe_T1.py | Abe_T2.py | Abe2_T1.py | Abe2_T2.py | Novak_T1.py | Ueda_T2.py => Abe=12 | Abe2=12 | Novak=1 | Ueda=2
        class: js1.py | js2.py | ab1.py | mk1.py => ab=1 | js=12 | mk=1
        class: HW/1.py | AB/1.py | MK/1.py => AB=1 | HW=1 | MK=1
        class: lab1.py | ann1.py | bob1.py | eve1.py => ann=1 | bob=1 | eve=1
        class: Abe_Ex1.py | Novak_Ex1.py | Ueda_Ex2.py => Abe=1 | Novak=1 | Ueda=2
        class: Abe/venv/1.py | Abe/venv/Lib/2.py | Ueda/1.py => Abe=1 | Ueda=1";
    check(table, &five_parts());
}

#[test]
fn the_digit_of_a_login_is_no_part() {
    let table = "
        class: jsmith_1.py | jsmith_2.py | jsmith2_1.py | jsmith2_2.py | jsmith3_1.py | jsmith3_2.py => jsmith=12 | jsmith2=12 | jsmith3=12
        class: jsmith_task1.py | jsmith_task2.py | jsmith2_task1.py | jsmith2_task2.py | bwu_task1.py => bwu=1 | jsmith=12 | jsmith2=12
        class: jsmith_1.py | jsmith2_1.py | bwu_1.py | bwu_2.py => bwu=12 | jsmith=1 | jsmith2=1
        class: jsmith_part1.py | jsmith2_part1.py | bwu2_part1.py => bwu2=1 | jsmith=1 | jsmith2=1
        class: jsmith/1.py | jsmith2/1.py | bwu/1.py | bwu2/1.py => bwu=1 | bwu2=1 | jsmith=1 | jsmith2=1
        class: Adams1.py | Adams2.py | Adams2_1.py | Brown_1.py => Adams=12 | Brown=1";
    check(table, &five_parts());
}

#[test]
fn a_folder_of_programs_among_students_is_graded() {
    let table = "
        class: Новый/1.py | Лабов/1.py | Старых/1.py => Лабов=1 | Новый=1 | Старых=1
        class: Новый_1.py | Новый_2.py | Лабов_1.py | Старых_1.py => Лабов=1 | Новый=12 | Старых=1
        class: Новый Иван/1.py | Ким Ян/1.py | Пак Анна/1.py => Ким Ян=1 | Новый Иван=1 | Пак Анна=1
        class: Иванов/1.py | Иванов Новый/1.py | Петров/1.py => Иванов=1 | Петров=1
        class: Ким/1.py | Пак/1.py | Новая папка/1.py | Новая папка/2.py => Ким=1 | Новая папка=12? | Пак=1
        class: 9А/Ким/1.py | 9А/Пак/1.py | 9А/src/1.py | 9Б/Ли/1.py => src=1? | Ким=1 | Ли=1 | Пак=1";
    check(table, &five_parts());
}

#[test]
fn a_second_program_under_an_odd_name_is_asked_about() {
    let table = "
        class: Войтко/1.py | Войтко/Дорош_1.py | Войтко/2.py | Сергиенко/1.py => Войтко=12? | Сергиенко=1
        class: ПК1/1.py | ПК1/2.py | ПК1/Дорош 1.py | ПК1/Дорош 2.py | ПК2/1.py => ПК1=12? | ПК2=1
        class: Войтко/1.py | Войтко/Войтко_1.py | Войтко/Дорош_2.py | Сергиенко/1.py => Войтко=12 | Сергиенко=1";
    check(table, &five_parts());
    let files = ["Войтко/1.py", "Войтко/1_Дорош.py", "Сергиенко/1.py"];
    let files = MemoryFiles::from_iter(files.map(|path| (format!("class/{path}"), format!("print({path:?})\n"))));
    assert!(plan(&files, "class", five_parts()).review.iter().any(|question| question.student == "Войтко"));
}

#[test]
fn lookalikes_with_whole_work_of_their_own_need_no_question() {
    assert_eq!(asked_about(&["jsmith", "jsmith2", "akhan"], &[]), [""; 0]);
    assert_eq!(asked_about(&["Ли", "Ли Ан", "Пак"], &[]), [""; 0]);
    assert!(asked_about(&["Иванов", "Иванов (2)", "Пак"], &[]).contains(&"Иванов".to_owned()));
}

#[test]
fn one_student_is_found_in_several_places() {
    let table = "
        class: Гусь/1.py | Гусь доделка/2.py | Ким/1.py => Гусь=12 | Ким=1
        class: Ама Уэда/1.py | Ама Уэда/2.py | Ама Уэда (с опозданием)/2.py | Ким/1.py => Ама Уэда=12 | Ким=1
        class: Abe_swap_1.py | Abe_burst_2.py | Ueda_1.py | Ueda flowchart.pdf | Ueda_2.py => Abe=12 | Ueda=12
        class: Abe/1.py | Abe/2.py | Abe (second go)/2.py | Ueda/1.py => Abe=12 | Ueda=1
        class: Ann Lee/1.py | Ann Lee Oct 22/2.py | Bob Fox/1.py => Ann Lee=12 | Bob Fox=1
        class: Ким_1.py | Ким 2nd try 1.py | от Ким 2.py | Ли_1.py => Ким=12 | Ли=1
        class: Week 1/Adams_1.py | Week 1/Brown_1.py | Friday/Adams_2.py | Friday/Brown_2.py => Adams=12 | Brown=12
        class: Abe/1.py | Ueda/1.py | Novak/1.py | Corrections/Abe_1.py | Corrections/Ueda_1.py => Abe=1 | Novak=1 | Ueda=1
        class: Гусь 1-3.py* | Гусь 4.py | Ким_1,2и3.py* | Ким_5.py => Гусь=1234 | Ким=1235
        class: Ama Ueda/1.py | Ama Ueda/2.py | Bayo Abe/1.py | Regrade/Ama Ueda/2.py => Ama Ueda=12 | Bayo Abe=1
        class: Гусь 1 окт 1.py | Гусь 16 октября 2.py | Ким_1.py | Ким 2.0 часть 2.py => Гусь=12 | Ким=12
        class: ivanovzadacha1.py | ivanov_2.py | petrovpart1.py => ivanov=12 | petrov=1
        class: Гусь три в ряд 1.py | Гусь 2.py | Abe match3 part 1.py => Abe=1 | Гусь=12
        class: Ama Ueda.py* | Ueda Ama v2.py* | Abe_1.py | Abe_1_USE THIS ONE.py => Abe=1 | Ama Ueda=123
        class: abe_1.py | abe_chart.png | ueda_1.py | ueda_chart.png | mbeki_1.py | mbeki_chart.png => abe=1 | mbeki=1 | ueda=1
        class: José_1.py | Jose_2.py | Zoë_1.py => José=12 | Zoë=1
        class: Почта/Гусь 1.py | Почта/Гусь 2.py | Флешка/Шило/1.py | Чат/Иванов_1.py | Чат/Петров_1.py | Чат/Шило_2.py => Гусь=12 | Иванов=1 | Петров=1 | Шило (Флешка)=1? | Шило (Чат)=2?
        class: Abe_check.py | Abe_wipe.py | Ueda_check.py | Ueda_wipe.py => Abe= | Ueda=
        class: Adams/1.py | Brown/1.py | Makeup/Adams_2.py => Adams=12 | Brown=1
        class: 9А/1 группа/Ким/1.py | 9Б/1 группа/Ким/2.py => Ким (9А 1 группа)=1 | Ким (9Б 1 группа)=2";
    check(table, &five_parts());
}

#[test]
fn a_name_inside_stands_in_for_none_outside() {
    let table = "
        class: 1.py~~Ann Lee | 1 (1).py~~Bob Fox | 2.py~~Bob Fox | 2 (1).py~~Ann Lee => Ann Lee=12 | Bob Fox=12
        class: Ann Lee/1.py | Bob Fox/1.py | 2.py~~Ann Lee => Ann Lee=12 | Bob Fox=1
        class: Ann Lee/1.py | Bob Fox/1.py | solution.py*~~Mr Smith => Ann Lee=1 | Bob Fox=1
        zuri: 1.py~~Zuri Abe | 2.py => zuri=12";
    check(table, &five_parts());
}

#[test]
fn a_place_in_the_register_is_no_part() {
    let table = "
        pile: Лаба 3/2. Гусь Яна лаба 3.txt* | Лаба 3/3. Гусь Яна лаба 3.txt* => 2. Гусь Яна=123 | 3. Гусь Яна=123
        pile: 1. Ким Анна_1.py | 3. Ли Лев.py* => 1. Ким Анна=1 | 3. Ли Лев=123
        pile: 2. Гусь.txt* | 3. Гусь.txt* => 2. Гусь=123 | 3. Гусь=123
        pile: 1. Ким Анна_1.py | lab3_3. Ли Лев.py* | lab3_5. Шульц Ева.py* => 1. Ким Анна=1 | 3. Ли Лев=123 | 5. Шульц Ева=123
        pile: 9А/Отчёт 3. Ли Яна.txt* | 9Б/1. Ким Зоя_1.py | 9Б/2. Пак Ева_1.py => 1. Ким Зоя=1 | 2. Пак Ева=1 | 3. Ли Яна=123
        pile: 9А/Отчёт 3. Ли.txt* | 9Б/Отчёт 1. Ким.txt* => 1. Ким=123 | 3. Ли=123
        anna: 1. Проверка.py | 2. Удаление.py | 3. Очистка.py* => anna=123
        Иванов Иван: 1. Check Move.py | 2. Remove Line.py | 3. Clear All.py* => Иванов Иван=123";
    check(table, &five_parts());
}

#[test]
fn in_doubt_the_teacher_is_asked() {
    let table = "
        class: Иванов_1.py | Иванов Иван_2.py | Петров_1.py => Иванов=1? | Иванов Иван=2? | Петров=1
        class: Школьников_1.py | Школников_2.py | Петров_1.py => Петров=1 | Школников=2? | Школьников=1?
        class: Иванов/1.py | Иванов (2)/1.py | Иванов (2)/2.py => Иванов=1? | Иванов (2)=12?
        class: Иванов.py* | Иванов (1).py* | Петров.py* => Иванов=123? | Петров=123
        class: Иванов.py* | Опоздавшие/Иванов.py* => Иванов=123? | Иванов (Опоздавшие)=123?
        class: 9А/Ким.py* | 9Б/Ким.py* | Ким_4.py => Ким=4? | Ким (9А)=123? | Ким (9Б)=123?
        class: Иванов_1_Айгуль.py | Иванов_1_Рустам.py | Петров_1.py => Иванов Айгуль=1? | Иванов Рустам=1? | Петров=1
        class: Иванов/1.py | Иванов/Петров_2.py | Петров/1.py => Иванов=12? | Петров=1?
        class: Иванов/1.py | Иванов/Сидоров/1.py | Петров/1.py => Иванов=1? | Петров=1 | Сидоров=1?
        class: annex/haddad.py* | annex/mbeki.py* | novak.py* => haddad=123? | mbeki=123? | novak=123
        class: okafor/Swap Cells.py* | okafor/Remove Line 2.py | mbeki/1.py => mbeki=1 | Remove Line=2? | Swap Cells=123?
        class: Lee-50123-1.py | Lee-50124-2.py | Kim-50125-1.py => Kim-50125=1 | Lee-50123=1? | Lee-50124=2?
        class: anna/1.py | Anna/1.py | boris/1.py => Anna=1? | boris=1
        class: Monday/1 Ama Ueda move.py | Monday/2 Bayo Abe pop.py | Brown/1.py => Ama Ueda=1? | Bayo Abe=2? | Brown=1
        class: Monday/1_Ama Ueda.py | Monday/2_Bayo Abe.py | Brown/1.py => Ama Ueda=1? | Bayo Abe=2? | Brown=1
        Candy Game: abe_1.py | ueda_1.py => abe=1? | ueda=1?
        pile: okafor_1.py | mbeki_2.py => pile=12?
        pile: part1.py | part1(1).py | part2.py | part2(1).py => pile=12?
        class: Library/Haddad part1.py | Library/Mbeki part2.py | Brown/1.py => Brown=1 | Haddad=1? | Mbeki=2?
        class: Scans/Haddad.pdf | Scans/Mbeki.pdf | Brown/1.py => Brown=1 | Haddad=? | Mbeki=?
        class: Болели/Козлов_1.py | Болели/Гусь_2.py | Петров/1.py => Гусь=2? | Козлов=1? | Петров=1
        class: Abe Swap.py | Abe Burst.py | Ueda Swap.py | Ueda Burst.py => Abe Burst=? | Abe Swap=? | Ueda Burst=? | Ueda Swap=?
        class: Mail/Haddad.py* | Mail/Mbeki.pdf | Abe/1.py | Ueda/1.py => Abe=1 | Haddad=123? | Mbeki=? | Ueda=1
        class: Adams/1.py | Adams/2.py | Brown/1.py | Last year/Adams/1.py | Last year/Hall/1.py => Adams=12? | Adams (year)=1? | Brown=1 | Hall=1
        class: Smith A.P./abe_1.py | Smith A.P./abe_2.py | Smith A.P./ueda_1.py | Smith A.P./ueda_2.py | Jones/1.py => abe=12? | Jones=1 | ueda=12?
        class: Иванов/Гусь.py* | Иванов/Шило.py* | Петров/1.py => Иванов=123? | Петров=1
        pile: Иванов.py* | Лаба.py* => Иванов=123?
        pile: swap/part1.py | burst/part2.py | sweep/part3.py => burst=2? | swap=1? | sweep=3?
        pile: 1.py | 3.py | fast2.py | slow2.py => pile=123?
        class: Гусь (1)/1.py | Гусь (2)/1.py | Гусь (2)/2.py | Ким/1.py => Гусь (1)=1? | Гусь (2)=12? | Ким=1
        class: 14.12/Ким/1.py | 14.12/Ли/1.py | 15.12/Ким/1.py | 15.12/Пак/1.py => Ким (14.12)=1? | Ким (15.12)=1? | Ли=1 | Пак=1
        class: Иванов/1.py | Иванов/Орлов_2.py | Петров/1.py => Иванов=12? | Петров=1
        class: Анна_1.py | Новая Анна_1.py | Олег_1.py => Анна=1 | Новая Анна=1 | Олег=1
        class: Adams Zap 1.py | Adams Nuke 2.py | Brown 1.py => Adams Nuke=2? | Adams Zap=1? | Brown=1
        class: Tom/1.py | Tom/2.py | Tom New/1.py | Ann/1.py => Ann=1 | Tom=12? | Tom New=1?
        class: Гусь/1.py | Гусь/2.py | Гусь рыжий/1.py | Ким/1.py => Гусь=12? | Гусь рыжий=1? | Ким=1
        class: Mon/Abe_1.py | Mon/Ueda_1.py | Mon/Novak_1.py | Tue/Abe_2.py | Tue/Haddad_1.py | Tue/Mbeki_1.py => Abe (Mon)=1? | Abe (Tue)=2? | Haddad=1 | Mbeki=1 | Novak=1 | Ueda=1
        class: А/Ким.py* | А/Ли.py* | А/Пак.py* | А/Цой.py* | Б/Ким.py* | Б/Ли.py* | Б/Пак.py* | Б/Цой.py* => Ким (А)=123? | Ким (Б)=123? | Ли (А)=123? | Ли (Б)=123? | Пак (А)=123? | Пак (Б)=123? | Цой (А)=123? | Цой (Б)=123?
        class: pc1/1.py~~Ann Lee | pc1/2.py~~Bob Fox | pc2/1.py => pc1=12? | pc2=1
        pile: work/1.py | work/2.py | Новая папка/1.py | Новая папка/2.py => work=12? | Новая папка=12?
        pile: 1.py | okafor/1.py => pile=1?
        works: part1.py | part1 (1).py | part2.py => works=12?";
    check(table, &five_parts());
}

#[test]
fn the_class_list_shows_what_is_a_name_and_merges_nobody() {
    let with_list =
        |rows: &str| Intake { roster: Some(Roster::parse(&Source::new("list.txt", rows)).unwrap()), ..five_parts() };
    let table = "
        class: Sample/1.py | Library/Davis part1.py | Library/Evans part2.py => Tom Sample=1 | Di Davis=1 | Ed Evans=2";
    check(table, &with_list("Tom Sample\nDi Davis\nEd Evans\n"));
    let table = "
        class: Иванов Иван/1.py | Иванов Илья/1.py | Петров/1.py => Иванов И.=? | Петров П.=1 | Иванов Иван=1? | Иванов Илья=1?";
    check(table, &with_list("Иванов И.\nПетров П.\n"));
    let table = "
        class: kotik2010/1.py | s77_1.py | 20233/1.py => Ann Lee=1 | Bob Fox=1 | Eve Kim=1
        class: alee/1.py | Robert Fox/1.py | Kim (was ill)/1.py => Ann Lee=1 | Bob Fox=1 | Eve Kim=1
        class: Ann/1.py | Robert F/1.py | EK_1.py => Ann Lee=1 | Bob Fox=1 | Eve Kim=1
        class: Ann Lee/1.py | Resources/board.png => Ann Lee=1 | Bob Fox= | Eve Kim=
        class: Ann Lee/1.py | Zuri Fox/1.py => Ann Lee=1 | Bob Fox=? | Eve Kim= | Zuri Fox=1?
        class: Ann Lee/1.py | Bob Fox/1.py | lab.py* => Ann Lee=1 | Bob Fox=1 | Eve Kim=?";
    check(
        table,
        &with_list("ID,Name,Login,Email\n20231,Ann Lee,,kotik2010@a.b\n20232,Bob Fox,s77,\n20233.0,Eve Kim,,\n"),
    );
    let table = "
        class: Работа Иванова Андрея/1.py | Петя/1.py => Иванов Андрей=1 | Петров Пётр Ильич=1
        class: petrov_1.py | Петров П 2.py | Петя Петров 3.py => Иванов Андрей= | Петров Пётр Ильич=123
        class: Иванов Анд/1.py => Иванов Андрей=1 | Петров Пётр Ильич=
        class: ivanova/1.py | petrov.pi/1.py => Иванов Андрей=? | Петров Пётр Ильич=1 | ivanova=1?";
    check(table, &with_list("Иванов Андрей\nПетров Пётр Ильич\n"));
}

#[test]
fn with_one_part_every_program_is_that_part() {
    let table = "
        pile: Anna.py | Boris.py => Anna=1 | Boris=1
        pile: 1.py | 2.py | 3.py => 1=1 | 2=1 | 3=1
        pile: 1/main.py | 2/main.py => 1=1 | 2=1
        pile: Иванов_задача 7.py | Петров 2.py | Сидоров/a.cpp => Иванов=1 | Петров 2=1 | Сидоров=1
        pile: adams/sum.py | adams/reader.py | brown/Main.java | brown/Board.java => adams=1 | brown=1
        anna: main.py | tool.py => anna=1";
    check(table, &Intake { titles: vec![Text::new("Sum", "Сумма")], ..Intake::default() });
    let table = "
        pile: 9a-01.py | 9a-02.py | 9b-01.py => 01 (9A)=3 | 01 (9B)=3 | 02=3
        pile: m1.py | m2.py | m3.py => m1=3 | m2=3 | m3=3
        pile: 1. Иванов.py | 2. Петров.py | 3. Сидоров.py => 1. Иванов=3 | 2. Петров=3 | 3. Сидоров=3
        anna: 1.py | 2.py | 3.py => anna=123";
    check(table, &Intake { part: PartNumber::new(3), ..five_parts() });
}
