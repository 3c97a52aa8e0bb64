a = 1 /* c */ + 1 -- as in Lua
(* as in Pascal *)
{ ещё один комментарий }
| как в КуМире
print(a, "# not a comment")    # expect: 2 # not a comment
