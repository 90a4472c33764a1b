"""Questions on adjustment, interactions and effects as probabilities."""

from math import exp
from random import Random

from ..checker.exercise import Mistake
from ..checker.question import Question
from .chapter_12 import EXP_LEFT_OUT
from .settings import SETTINGS, between, chances, either_sign, joined, listed

# Two groups, and an outcome that can be counted in each.
COMPARISONS = (
    ("patients on a new drug", "on the old one", "recover"),
    ("visitors who see a new page", "who see the old one", "buy something"),
    ("seedlings under glass", "in the open", "survive"),
    ("households that get a reminder", "that get none", "reply"),
    ("students in an evening class", "in a morning class", "pass"),
)


def odds_ratio_from_counts(random: Random) -> Question:
    first, second, outcome = random.choice(COMPARISONS)
    a, b, c, d = (random.randint(15, 90) for _ in range(4))
    answer = (a / b) / (c / d)
    return Question(
        text=f"Of {a + b} {first}, {a} {outcome}. Of {c + d} {second}, {c} do. What is the unadjusted odds "
        "ratio of the first group against the second?",
        solution=answer,
        hints=["In each group, the odds are the number who do over the number who don't."],
        explanation=f"The odds are {a} / {b} = {a / b} and {c} / {d} = {c / d}. Their ratio is {answer}.",
        mistakes=(
            Mistake(
                "risk ratio for odds ratio",
                (a / (a + b)) / (c / (c + d)),
                "That is the risk ratio, which compares probabilities. Compare the odds.",
            ),
            Mistake("ratio upside down", 1 / answer, "That is the second group against the first."),
            Mistake("one group only", a / b, "Those are the first group's odds. Compare the second's."),
        ),
        decimals=2,
    )


def risk_ratio(random: Random) -> Question:
    first, second, outcome = random.choice(COMPARISONS)
    base, ratio = between(random, 0.1, 0.6, 2), between(random, 1.5, 6)
    odds = base / (1 - base) * ratio
    risk = odds / (1 + odds)
    return Question(
        text=f"A study compares {first} with those {second}. In the second group, the probability that they "
        f"{outcome} is {base}. The odds ratio of the first against the second is {ratio}. What is the risk "
        "ratio?",
        solution=risk / base,
        hints=["Find the first group's odds, and from those its probability."],
        explanation=f"The first group's odds are {ratio} × {base} / {1 - base} = {odds}, so its probability "
        f"is {odds} / (1 + {odds}) = {risk}. The risk ratio is {risk} / {base} = {risk / base}.",
        mistakes=(
            Mistake("odds as probability", ratio, "The two ratios are close only when the outcome is rare."),
            Mistake("risk for ratio", risk, "That is the first group's probability. Compare the second's."),
            Mistake("difference for ratio", risk - base, "That is the difference of the risks."),
        ),
        decimals=2,
    )


def interaction(random: Random) -> Question:
    setting, x2 = random.choice(SETTINGS), random.randint(2, 8)
    first, second, both = setting.slope(random), setting.slope(random), either_sign(random, 0.02, 0.12, 2)
    slope = first + both * x2
    return Question(
        text=f"{setting.two_features} Its score is θ₀ + {first}x₁ + {second}x₂ + {both}x₁x₂. Where x₂ = "
        f"{x2}, what is the odds ratio for one more {setting.unit} of x₁?",
        solution=exp(slope),
        hints=["Put in the value of x₂, and collect every term that holds x₁."],
        explanation=f"There the slope of x₁ is {first} + {both} × {x2} = {slope}. "
        f"So the odds ratio is exp({slope}) = {exp(slope)}.",
        mistakes=(
            Mistake("interaction ignored", exp(first), "That is the odds ratio where x₂ = 0."),
            Mistake("x₂ left out", exp(first + both), "That is the odds ratio where x₂ = 1."),
            Mistake(
                "x₂'s own term kept",
                exp(slope + second * x2),
                "The term in x₂ alone is the same before and after, so it cancels.",
            ),
            Mistake("exp left out", slope, EXP_LEFT_OUT),
        ),
    )


def marginal_effect(random: Random) -> Question:
    setting, h = random.choice(SETTINGS), chances(random, 3)
    slope = setting.slope(random)
    weights, mean = [each * (1 - each) for each in h], sum(h) / 3
    answer = slope * sum(weights) / 3
    return Question(
        text=f"{setting.one_feature} Its slope is θ₁ = {slope}, and it gives three {setting.case}s "
        f"h = {listed(h)}. Over these three, what is the average marginal effect of x on the probability?",
        solution=answer,
        hints=["For one example, the probability changes at the rate θ₁h(1 − h)."],
        explanation=f"The mean of h(1 − h) is ({joined('+', weights)}) / 3 = {sum(weights) / 3}. "
        f"Times the slope, {slope}, that is {answer} for each {setting.unit}.",
        mistakes=(
            Mistake("divided by four", slope / 4, "That is the largest effect, which is felt at h = 0.5."),
            Mistake(
                "effect at the mean",
                slope * mean * (1 - mean),
                "That is the effect at the average h. Find each example's effect, and average those.",
            ),
            Mistake("sum for mean", 3 * answer, "That is the total of the three effects."),
        ),
    )


TEMPLATES = (odds_ratio_from_counts, risk_ratio, interaction, marginal_effect)
