# SPDX-License-Identifier: GPL-2.0-or-later
"""growth.py NAME [N] runs one function. A comment with its name marks the line that is to blame."""
import _thread
import os
import sys


def words(count):
    return [f"w{number * 7919 % 1000003}" for number in range(count)]


def member(count=800):
    seen = []
    for word in words(count):
        if word not in seen:  # blame: member thread forked spawned traced
            seen.append(word)


def front():
    queue = list(range(6000))
    while queue:
        del queue[0]  # blame: front


def pairs():
    items = words(800)
    return [(a, b) for a in items for b in items if a == b]  # blame: pairs


def unique(items):
    seen = []
    for item in items:
        if item not in seen:  # blame: generator
            seen.append(item)
            yield item


def generator():
    return [word.upper() for word in unique(words(800))]


def medians(numbers):
    window = []
    for number in numbers:
        window.append(number)
        window.sort()  # blame: sorting
        yield window[len(window) // 2]


def sorting():
    return sum(medians(number * 7919 % 10007 for number in range(1500)))


def two_lines():
    first, second = [], []
    for word in words(700):
        first.append(first.count(word) or word)  # blame: first_line
        second.append(second.count(word) or word)  # blame: second_line


def appending():
    local, whole = "", sys.modules[__name__]
    whole.text = ""
    for word in words(8000):
        local += word
        whole.text += word  # blame: appending
    print(len(local), local == whole.text)


def unlocked():
    import threading
    import zlib
    threads = [threading.Thread(target=lambda data=bytes(5200 + more): [zlib.adler32(data) for _ in range(6000)])
               for more in range(4)]
    for each in threads:
        each.start()
    for each in threads:
        each.join()


def coroutine():
    import asyncio

    async def work(items, seen):
        for item in items:
            seen.append(seen.count(item) or item)  # blame: coroutine
            await asyncio.sleep(0)

    asyncio.run(work(words(1500), []))


def callback():
    import os.path
    items = words(1000)
    return sorted(map(os.path.basename, items), key=lambda item: items[:].index(item))  # blame: callback


def library():
    import collections
    seen = collections.UserList()
    for word in words(1000):
        seen.append(seen.count(word) or word)  # blame: library


def within_a_call():
    return sum(([number] for number in range(2)), sum([[0, 1]] * 2000, []))  # blame: within_a_call


def thread():
    done = _thread.allocate_lock()
    done.acquire()
    _thread.start_new_thread(lambda: (member(), done.release()), ())
    done.acquire()


def forked():
    import multiprocessing
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.map(member, [800])


def spawned():
    os.waitpid(os.posix_spawn(sys.executable, [sys.executable, "-S", __file__, "member"], {}), 0)


def traced():
    events = []

    def note(frame, event, _):
        events.append((frame.f_code.co_name, event, frame.f_lineno))
        return note

    sys.setprofile(note)
    sys.settrace(note)
    member()
    print(sys.gettrace() is note, sys.getprofile() is note)
    sys.settrace(None)
    sys.setprofile(None)
    print(sys.gettrace(), sys.getprofile(), len(events), events[:9], events[-9:])


def healthy():
    rows = [[x + y for x in range(220)] for y in range(220)]
    columns = [[row[x] for row in rows] for x in range(220)]
    objects = [[word] for word in words(20000)]
    return len(columns), sorted(objects), set(words(5000))


def overflow():
    def dive(depth):
        return [[], dive(depth + 1)] if depth < 30000 else []

    for _ in range(20):
        try:
            dive(0)
        except RecursionError:
            print("too deep")
    sys.setrecursionlimit(40000)
    raise KeyError(len(dive(0)))


globals()[sys.argv[1]](*map(int, sys.argv[2:]))
