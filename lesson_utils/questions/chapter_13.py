"""Questions on tests, deviance and AIC."""

from random import Random

from ..checker.exercise import Mistake
from ..checker.question import Question
from .settings import SETTINGS, between

# The 5% points of chi-squared, by the number of parameters tested.
CRITICAL = {1: 3.84, 2: 5.99, 3: 7.81}


def verdict(statistic: float, critical: float) -> str:
    if statistic > critical:
        return f"beyond {critical}, so p is below 0.05"
    return f"not beyond {critical}, so p is not below 0.05, which is no proof that there is no effect"


def likelihood_ratio(random: Random) -> Question:
    setting, added = random.choice(SETTINGS), random.choice(list(CRITICAL))
    small, gain = -between(random, 40, 200, 2), between(random, 0.4, 8, 2)
    large = small + gain
    return Question(
        text=f"{setting.aim}. Its log-likelihood is {small}. With {added} more feature{'s' * (added > 1)}, "
        f"on the same rows, it is {large}. What is the likelihood-ratio test's statistic?",
        solution=2 * gain,
        hints=["The statistic is the drop in deviance, and a deviance is −2ℓ."],
        explanation=f"The deviance falls from {-2 * small} to {-2 * large}, which is by {2 * gain}. Against "
        f"chi-squared with {added} degree{'s' * (added > 1)} of freedom, that is "
        f"{verdict(2 * gain, CRITICAL[added])}.",
        mistakes=(
            Mistake("2 left out", gain, "That is the gain in ℓ. The deviance falls by twice as much."),
            Mistake("sign flipped", -2 * gain, "The larger model never fits worse, so this is positive."),
            Mistake("logs divided", small / large, "A ratio of likelihoods is a difference of their logs."),
        ),
        decimals=2,
    )


def wald_z(random: Random) -> Question:
    setting = random.choice(SETTINGS)
    slope, error = setting.sign * between(random, 0.1, 1.2, 2), between(random, 0.12, 0.5, 2)
    z = slope / error
    return Question(
        text=f"{setting.aim}. In its summary, the row for {setting.feature} has coef {slope} and std err "
        f"{error}. What is Wald's z, for the hypothesis that this coefficient is 0?",
        solution=z,
        hints=["How many standard errors is the estimate from 0, and on which side?"],
        explanation=f"z = {slope} / {error} = {z}. Its size is {verdict(abs(z), 1.96)}.",
        mistakes=(
            Mistake("ratio upside down", error / slope, "The ratio is upside down."),
            Mistake("z squared", z**2, "That is z², the form that is compared with chi-squared."),
            Mistake("variance for error", slope / error**2, "Divide by the standard error, not its square."),
            Mistake("sign flipped", -z, "z has the sign of the coefficient."),
        ),
        decimals=2,
    )


def aic(random: Random) -> Question:
    setting, features, height = random.choice(SETTINGS), random.randint(2, 9), -between(random, 30, 250, 2)
    deviance, parameters = -2 * height, features + 1
    answer = deviance + 2 * parameters
    return Question(
        text=f"{setting.aim}, from {features} numeric features and an intercept. Its log-likelihood is "
        f"{height}. What is its AIC?",
        solution=answer,
        hints=["AIC is the deviance, plus 2 for each parameter."],
        explanation=f"The deviance is −2ℓ = {deviance}, and there are {parameters} parameters. "
        f"So AIC = {deviance} + 2 × {parameters} = {answer}.",
        mistakes=(
            Mistake("intercept left out", answer - 2, "The intercept is a parameter too."),
            Mistake("deviance for AIC", deviance, "That is the deviance. AIC also charges for parameters."),
            Mistake("2 left out", -height + 2 * parameters, "The deviance is −2ℓ, not −ℓ."),
            Mistake("charge subtracted", deviance - 2 * parameters, "Lower is better, so a charge is added."),
        ),
        decimals=2,
    )


TEMPLATES = (likelihood_ratio, wald_z, aic)
