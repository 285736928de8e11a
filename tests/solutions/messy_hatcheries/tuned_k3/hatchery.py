import math
F = {"clef": (.1, 12, 2, 2, 25, 250), "timp": (.05, 9, 2, 1, 10, 350), "brim": (.09, 6, 2, .5, 15, 250),
     "cod": (.1, 10, 2, 2, 20, 400), "flou": (.2, 12, 2, 2.5, 30, 550), "bass": (.3, 12, 6, 3, 50, 500)}
M, A = [20, 400, 200], [10, 200, 100]
L, S = [.4, .1, 0], [.1, 1, 1]
V1, V2 = [.3, .1, .05], [.2, .4, .25]

def num(p, d=0):
    while True:
        x = input(p).strip()
        if not x: return d
        if x.isdecimal(): return int(x)
        print("?")

def show(x):
    return "/".join("%g" % abs(y) for y in x)

c, T, m, a, v = 10000, {}, M[:], A[:], V1
for q in range(num("n [8]: ", 8)):
    print("\n#%d" % (q + 1))
    while True:
        x = input("+name -name or enter: ").strip()
        w = x[1:].strip()
        if not x and T: break
        if x[:1] == "+" and w and w not in T and len(T) < 5:
            s = "?"
            while s and s not in F: s = input("spec (%s): " % ",".join(F)).strip()
            T[w] = s
        elif x[:1] == "-" and w in T and len(T) > 1: del T[w]
        else: print("no")
    d = 45 * len(T)
    print("staff", ",".join(T), "days", d)
    for k, f in F.items():
        while True:
            n = num("%s <=%d: " % (k, f[4]))
            if n == 0: break
            u = [round(n * f[i], 3) for i in range(3)]
            t = n * f[3]
            sp = 45 * sum(1 for s in T.values() if s)
            t -= min(t / 3, sp / 2)
            if n > f[4]: print("x demand")
            elif t > d + 1e-6: print("x days")
            elif any(u[i] > m[i] + a[i] + 1e-6 for i in range(3)): print("x stock")
            else:
                for i in range(3):
                    if u[i] <= m[i]: m[i] = round(m[i] - u[i], 3)
                    else:
                        m[i] = 0
                        a[i] = max(0, round(a[i] - (u[i] - m[i]), 3))
                d -= t
                c += n * f[5]
                print("ok +%d" % (n * f[5]))
                break
    print("left m", show(m), "a", show(a))
    pay = 0
    for wk in range(1, 12): pay += 500 * len(T)
    st = sum((m[i] + a[i]) * S[i] for i in range(3))
    c = round(c - pay - 1500 - st, 6)
    print("pay %d fix 1500 stor %.2f" % (pay, st))
    if c < 0:
        print("BUST %.2f" % c)
        break
    for h in m, a:
        for i in range(3): h[i] -= min(h[i], math.ceil(round(h[i] * L[i], 6)))
    x = 0
    while x not in (1, 2): x = num("1 slip 2 scaly: ")
    if x == 2: v = V2
    b = sum((M[i] + A[i] - m[i] - a[i]) * v[i] for i in range(3))
    c = round(c - b, 6)
    print("buy %.2f" % b)
    if c < 0:
        print("BUST %.2f" % c)
        break
    m, a = M[:], A[:]
    print("bal %.2f" % c)
else:
    print("end")
