"""A logic grid: three boats moor side by side, each with its own skipper, colour and cargo."""

import starcert


def harbour() -> starcert.Model:
    """Each skipper, colour and cargo is a variable, whose value is its berth."""
    model = starcert.Model()

    def kind(name: str, *members: str) -> list[starcert.Choice]:
        berths = [model.integer(member, 1, 3) for member in members]
        model.rule(model.different(berths), name=f"the rule that each boat has one {name}")
        return berths

    ines, omar, _ = kind("skipper", "Ines", "Omar", "Pia")
    red, green, _ = kind("colour", "red", "green", "blue")
    salt, tea, wool = kind("cargo", "salt", "tea", "wool")
    model.clue("Ines moors two berths from the tea", abs(ines - tea) == 2)
    model.clue("the red boat is just left of Omar's", red + 1 == omar)
    model.clue("the green boat is left of the salt", green < salt)
    model.clue("the wool is on the red boat, or else on Omar's", (wool == red) ^ (wool == omar))
    return model


if __name__ == "__main__":
    puzzle = harbour()
    result = starcert.certify(puzzle)
    print(result.verdict, starcert.draw(puzzle, result.solution), sep="\n")
