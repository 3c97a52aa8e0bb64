//! What course sites, mail and memory sticks make of names.

use super::{check, five_parts};

#[test]
fn canvas_groups_files_by_the_students_number() {
    let table = "
        class: o'neilpat_41_501_1.py | o'neilpat_41_502_2.py | st.johnal_42_503_1.py => o'neilpat=12 | st.johnal=1
        class: abe_41_501_3-1.py | ueda_42_502_q3-2.py | kim_43_503_3-1.py | kim_43_504_3-2.py => abe=3 | kim=12 | ueda=3
        class: abe_41_question_881_501_1.py | abe_41_question_882_502_2.py => abe=12
        class: abe_zuri41_question_881_501_1.py | abe_zuri41_question_882_502_2.py => abe_zuri=12
        class: AbeZuri_41_501_1.py | AbeZuri_41_502_2.py | UedaAma_LATE_42_503_1.py => AbeZuri=12 | UedaAma=1
        class: abe_20261015_123011_part1.py | abe_20261016_093000_part2.py | ueda_20261015_124500_part1.py => abe=12 | ueda=1";
    check(table, &five_parts());
}

#[test]
fn the_time_of_sending_tells_only_versions_apart() {
    let table = "
        class: 511-88 - Ama Ueda - Oct 1, 2026 931 PM/1.py | 511-88 - Ama Ueda - Nov 2, 2026 1002 AM/1.py | 512-88 - Bayo Abe - Oct 1, 2026 930 AM/1.py => Ama Ueda=1 | Bayo Abe=1
        class: Lab_abe_attempt_2026-10-11-11-21-31_main.py* | Lab_abe_attempt_2026-10-19-10-22-33_main.py* | Lab_ueda_attempt_2026-10-12-12-22-32_main.py* => abe=123 | ueda=123
        class: mail/Гусь_1.py | mail (1)/Шило_1.py => Гусь=1 | Шило=1
        class: 7001-abe-A.py | 7002-abe-B.py | 7003-ueda-A.py | 7004-mbeki-A.py => 7001-abe-A=? | 7002-abe-B=? | 7003-ueda-A= | 7004-mbeki-A=
        class: 7001_abe_1.py | 7002_abe_2.py | 7003_ueda_1.py | 7004_ueda_2.py | 7005_kim_1.py | 7006_kim_2.py => abe=12 | kim=12 | ueda=12
        class: 0001-abe-1-20261214101011.py | 0002-abe-2-20261214102011.py | 0003-kim-1.py | 0004-kim-2.py | 0005-ueda-1.py | 0006-ueda-2.py => abe=12 | kim=12 | ueda=12
        class: May_1.py | May_2.py | June_1.py | Jan 2.py => Jan=2 | June=1 | May=12";
    check(table, &five_parts());
}

#[test]
fn what_a_system_keeps_on_a_stick_is_nobodys() {
    let table = "
        stick: Abe/1.py | Ueda/1.py | System Volume Information/IndexerVolumeGuid | $RECYCLE.BIN/S-1-5/$R4K2.py => Abe=1 | Ueda=1";
    check(table, &five_parts());
}
