import sys

code = sys.argv[1]
print("Find the code in ten guesses to win, or you lose. Black pegs are in place, white pegs are not.")
for turn in range(1, 11):
    guess = input(f"Guess {turn}: ")
    black = white = 0
    left = [ours for ours, theirs in zip(code, guess, strict=True) if ours != theirs]
    for ours, theirs in zip(code, guess, strict=True):
        if ours == theirs:
            black += 1
        elif theirs in left:
            white += 1
            left.remove(theirs)
    print(f"{black} black, {white} white")
    if guess == code:
        print("You win!")
        break
else:
    print("You lose.")
