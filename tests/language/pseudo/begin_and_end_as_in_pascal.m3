for i := 1 to 2 do
begin
if i = 2 then
print(i);    # expect: 2
end
print("done")    # expect: done
