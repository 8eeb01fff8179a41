"""The JSON routes for the house rules that New game offers. All are for members of the house."""

from http import HTTPStatus

from fastapi import APIRouter

from fivedice.app.house.house_rules import HouseRulesView
from fivedice.web.context import TheApp
from fivedice.web.credentials import MEMBERS_ONLY
from fivedice.web.requests import Body

router = APIRouter(dependencies=MEMBERS_ONLY)


class NamedRules(Body):
    rules: str
    name: str
    replace: bool = False


@router.get("/house-rules")
def get_house_rules(app: TheApp) -> dict[str, list[HouseRulesView]]:
    """The house rules that have been given a name."""
    return {"house_rules": app.house_rules.offered()}


@router.post("/house-rules")
def name_house_rules(body: NamedRules, app: TheApp) -> HouseRulesView:
    """Remember house rules under a name. `replace` lets that change rules that are known."""
    return app.house_rules.remember(body.rules, body.name, body.replace)


@router.delete("/house-rules/{rules}", status_code=HTTPStatus.NO_CONTENT)
def forget_house_rules(rules: str, app: TheApp) -> None:
    """Offer these house rules no more. Their games stay as they are."""
    app.house_rules.forget(rules)
