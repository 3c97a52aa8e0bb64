# Node's ways of reading standard input, and the timers and promises that they need.
#
# Nothing is ever really waited for. Callbacks queue up, and run after the program's last line or
# when `await` needs one of them.


# The object that holds what lasts for a whole run.
def js_loop():
    loop = __lasting()
    if "tasks" not in loop:
        # Pairs of a delay and a function with no parameters.
        loop.tasks = []
        loop.module = __object("exports", __object())
        loop.stdin = None
        loop.command_line = None
    return loop


def js_later(delay, task):
    place = len(js_loop().tasks)
    while place > 0 and js_loop().tasks[place - 1][0] > delay:
        place -= 1
    js_loop().tasks.insert(place, (delay, task))


def js_run_next():
    _, task = js_loop().tasks.pop(0)
    task()


#: function __run_callbacks
def js_run_callbacks():
    while js_loop().tasks:
        js_run_next()


#: function setTimeout setImmediate
def js_set_timeout(action, delay=0, *values):
    js_later(1 + (delay or 0), lambda: action(*values))


class JsPromise:
    def __init__(self):
        self.is_settled = False
        self.result = undefined
        self.waiting = []

    def settle(self, result=undefined):
        if __has_member(result, "is_settled"):
            result.then(self.settle)
        elif not self.is_settled:
            self.is_settled = True
            self.result = result
            for task in self.waiting:
                js_later(0, task)

    def then(self, action=None, on_error=None):
        after = JsPromise()

        def task():
            after.settle(self.result if action is None else action(self.result))

        if self.is_settled:
            js_later(0, task)
        else:
            self.waiting.append(task)
        return after

    # An error is never held in a promise: it ends the program, or goes to the `try` around.
    def catch(self, on_error):
        return self


#: function Promise
def js_promise(start):
    promise = JsPromise()
    start(lambda result=undefined, *extra: promise.settle(result), js_reject)
    return promise


#: function Promise.reject
def js_reject(reason=undefined):
    raise reason


#: function Promise.resolve
def js_resolved(result=undefined):
    promise = JsPromise()
    promise.settle(result)
    return promise


#: function Promise.all
def js_all(promises):
    return js_resolved([js_await(promise) for promise in promises])


#: function __await
def js_await(value):
    if not __has_member(value, "is_settled"):
        return value
    while not value.is_settled:
        # Node ends the program when nothing is left that could settle a promise.
        if not js_loop().tasks:
            __exit()
        js_run_next()
    return value.result


# Standard input, and a `readline` interface over it.
class JsReader:
    def __init__(self):
        self.listeners = []
        self.is_reading = False
        self.is_closed = False

    def on(self, event, action):
        return self.listen(event, action, False)

    def addListener(self, event, action):
        return self.listen(event, action, False)

    def once(self, event, action):
        return self.listen(event, action, True)

    def listen(self, event, action, once):
        self.listeners.append((event, action, once))
        if not self.is_reading and event in ("line", "data", "readable"):
            self.is_reading = True
            js_later(0, self.next_line if event == "line" else self.everything)
        return self

    def emit(self, event, *values):
        called = [listener for listener in self.listeners if listener[0] == event]
        self.listeners = [listener for listener in self.listeners if not (listener[2] and listener[0] == event)]
        for _, action, _ in called:
            action(*values)

    def next_line(self):
        self.is_reading = False
        if self.is_closed or not any(listener[0] == "line" for listener in self.listeners):
            return
        line = __read_line()
        if line is None:
            self.close()
        else:
            self.is_reading = True
            js_later(0, self.next_line)
            self.emit("line", line)

    def everything(self):
        self.emit("readable")
        text = self.read()
        if text is not None:
            self.emit("data", text)
        self.emit("end")
        self.close()

    def read(self):
        return __read_all() or None

    def question(self, text="", action=None):
        def answer():
            line = __read_line(text)
            if line is None:
                self.close()
            elif action is None:
                promise.settle(line)
            else:
                action(line)

        promise = JsPromise()
        js_later(0, answer)
        return promise

    def close(self):
        if not self.is_closed:
            self.is_closed = True
            self.emit("close")

    def __iter__(self):
        line = __read_line()
        while line is not None:
            yield line
            line = __read_line()

    def setEncoding(self, *encoding):
        return self

    def setPrompt(self, *text):
        return self

    def prompt(self):
        return self

    def resume(self):
        return self

    def pause(self):
        return self


#: constant process.stdin
#: function process.openStdin
def js_stdin():
    if js_loop().stdin is None:
        js_loop().stdin = JsReader()
    return js_loop().stdin


#: constant process.stdout
def js_stdout():
    return __object("write", lambda text, *extra: __write(text))


# A program that takes its input from the command line gets the input's words.
#: constant process.argv
def js_command_line():
    if js_loop().command_line is None:
        js_loop().command_line = ["node", "program"] + __read_all().split()
    return js_loop().command_line


#: constant module require.main
def js_module():
    return js_loop().module


#: constant exports
def js_exports():
    return js_loop().module.exports


#: function __process
def js_process():
    return __object("stdin", js_stdin(), "stdout", js_stdout(), "exit", lambda *status: __exit())


# Whatever file is named, there are only the input and the output.
#: function __fs
def js_fs():
    def write(place, text, *options):
        return __write(text)

    def read_later(place, *rest):
        js_later(0, lambda: rest[-1](None, __read_all()))

    module = __object("readFileSync", lambda *place: __read_all(), "readFile", read_later)
    return Object.assign(module, __object("writeFileSync", write, "appendFileSync", write, "writeSync", write))


#: function __readline
def js_readline():
    module = __object("createInterface", lambda *options: JsReader())
    module.promises = module
    return module


#: function __readline_sync
def js_readline_sync():
    def ask(text="", *options):
        return __read_line(text)

    def ask_number(text="", *options):
        return Number(__read_line(text))

    return __object("question", ask, "prompt", ask, "questionInt", ask_number, "questionFloat", ask_number)


#: function __prompt_sync
def js_prompt_sync():
    return lambda *options: lambda text="", *extra: __read_line(text)
