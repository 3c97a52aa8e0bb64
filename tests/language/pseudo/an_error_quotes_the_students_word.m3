# given flags: --dialect pseudo
вывод 1
иначе
вывод 2 # expect error: `иначе`
