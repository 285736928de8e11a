from math import ceil


class Critter:
    def __init__(self, name, potion, grub, salt, days, fans, price):
        self.name = name
        self.recipe = [potion, grub, salt]
        self.days = days
        self.fans = fans
        self.price = price


class Shed:
    def __init__(self, title, room):
        self.title = title
        self.room = room
        self.stash = room[:]


critters = [
    Critter("Clef Fins", 100, 12, 2, 2, 25, 250),
    Critter("Timpani Snapper", 50, 9, 2, 1, 10, 350),
    Critter("Andalusian Brim", 90, 6, 2, 0.5, 15, 250),
    Critter("Plagal Cod", 100, 10, 2, 2, 20, 400),
    Critter("Fugue Flounder", 200, 12, 2, 2.5, 30, 550),
    Critter("Modal Bass", 300, 12, 6, 3, 50, 500),
]
goodies = ["🧪 grow juice", "🍤 grub", "🧂 salt"]
units = ["ml", "kg", "kg"]
per = [1000, 1, 1]  # ml in a litre
rot_percent = [40, 10, 0]
shelf_fee = [0.10, 1, 1]
slippery = [0.30, 0.10, 0.05]
scaly = [0.20, 0.40, 0.25]

big = Shed("Big shed", [20000, 400, 200])
wee = Shed("Wee shed", [10000, 200, 100])
crew = {}
purse = 10000


def yes(question):
    while True:
        reply = input(question + " (y/n) ").strip().lower()
        if reply in ("y", "yes", "n", "no"):
            return reply[0] == "y"
        print("🤔 just y or n please!")


def number(question):
    while True:
        reply = input(question + " ").strip()
        if reply.isdecimal():
            return int(reply)
        print("🤔 that's not a whole number!")


def recruit():
    who = input("📛 What's the newbie called? ").strip()
    if who == "" or who in crew:
        print("🙅 Pick a different name")
        return
    crew[who] = None
    if yes("🎓 Are they a whizz at one fish?"):
        for n, c in enumerate(critters, 1):
            print("  ", n, c.name)
        pick = 0
        while not 1 <= pick <= 6:
            pick = number("🎓 Which number?")
        crew[who] = critters[pick - 1].name
    print("🎉 Welcome aboard,", who)


def graft(c, how_many):
    usual = c.days * how_many
    whizz_days = 45 * sum(1 for w in crew.values() if w == c.name)
    if usual * 2 / 3 <= whizz_days:
        return usual * 2 / 3
    return whizz_days + usual - whizz_days * 1.5


def sunk(why):
    print(f"💀 {why} We've gone belly up with £{purse:.2f} in the kitty. GAME OVER")
    raise SystemExit


print("🐟🐠🐡 Welcome to Fin-tastic Farm! 🐡🐠🐟")
seasons = 8
if not yes("📅 Play the usual 8 quarters?"):
    seasons = number("📅 How many then?")

for season in range(1, seasons + 1):
    print(f"\n🌊🌊🌊 Season {season} of {seasons} 🌊🌊🌊")
    print(f"🐷 Kitty: £{purse:.2f}")
    while not crew:
        print("😱 Nobody works here, you need a deckhand!")
        recruit()
    while len(crew) < 5 and yes("🤝 Take on another deckhand?"):
        recruit()
    while len(crew) > 1 and yes("👋 Give somebody the boot?"):
        who = input("👋 Who walks the plank? ").strip()
        if who in crew:
            del crew[who]
            print("😢 Cheerio,", who)
        else:
            print("🤔 Never heard of them")
    print("👥 Crew:", " & ".join(w + (f" (⭐ {crew[w]})" if crew[w] else "") for w in crew))

    puff = 45 * len(crew)
    takings = 0
    for c in critters:
        print(f"⏳ {round(puff, 1) + 0} days of elbow grease to go")
        if not yes(f"🐟 Flog any {c.name}? {c.fans} punters at £{c.price} a pop"):
            continue
        how_many = number("🔢 How many fishies?")
        if how_many > c.fans:
            print("❌ No deal, there aren't that many punters")
            continue
        puff -= graft(c, how_many)
        if puff < -0.000001:
            print("❌ No deal, the crew is too pooped")
            continue
        short = [goodies[i] for i in range(3) if c.recipe[i] * how_many > big.stash[i] + wee.stash[i]]
        if short:
            print("❌ No deal, we're low on", " and ".join(short))
            continue
        for i in range(3):
            want = c.recipe[i] * how_many
            for shed in (big, wee):
                grab = min(want, shed.stash[i])
                shed.stash[i] -= grab
                want -= grab
        takings += how_many * c.price
        print(f"✅ Ka-ching! {how_many} {c.name} swam off for £{how_many * c.price}")
    purse += takings
    print(f"💰 Loot this season: £{takings}")

    before_bills = purse
    for who in crew:
        purse -= 500 * 12
        print(f"💸 {who} pockets £{500 * 12}")
    keep = 0
    for shed in (big, wee):
        print(f"🏚️ {shed.title} leftovers:", ", ".join(f"{goodies[i]} {shed.stash[i]}{units[i]}" for i in range(3)))
        for i in range(len(goodies) - 1):
            keep += shed.stash[i] / per[i] * shelf_fee[i]
    purse = round(purse - 1500 - keep, 6)
    print("💡 Keeping the lights on: £1500")
    print(f"📦 Shelf money: £{keep:.2f}")
    print(f"🐷 Kitty went from £{before_bills:.2f} to £{purse:.2f}")
    if purse < 0:
        sunk("The bills ate everything!")

    for i in range(3):
        big_rot = min(big.stash[i], ceil(big.stash[i] * rot_percent[i] / (100 * per[i])) * per[i])
        wee_rot = min(wee.stash[i], ceil(big.stash[i] * rot_percent[i] / (100 * per[i])) * per[i])
        big.stash[i] -= big_rot
        wee.stash[i] -= wee_rot
        if big_rot + wee_rot > 0:
            print(f"🤢 {big_rot + wee_rot}{units[i]} of {goodies[i]} went manky")

    if yes("🚚 Top up at Slippery Lakes? No means Scaly Wholesaler"):
        shop, tags = "Slippery Lakes", slippery
    else:
        shop, tags = "Scaly Wholesaler", scaly
    tab = 0
    for shed in (big, wee):
        for i in range(3):
            tab += (shed.room[i] - shed.stash[i]) / per[i] * tags[i]
    tab = round(tab, 6)
    print(f"🧾 The damage at {shop}: £{tab:.2f}")
    if tab > before_bills:
        sunk("We can't settle the tab!")
    purse = round(purse - tab, 6)
    for shed in (big, wee):
        shed.stash = shed.room[:]
    print(f"🌙 Sheds are brimming. Season {season} wraps up with £{purse:.2f} in the kitty")

print(f"\n🏆 You stayed afloat! Final booty: £{purse:.2f}")
