begin
  try
    writeln(unknown); // expect error: `unknown`
  except
    writeln('caught');
  end;
end.
