"""A person's bid."""

from django import forms
from django.http import QueryDict

from decisionsite.core.cells import parse_number
from negotiation.intake.shop import HIGHEST_AMOUNT


class BidForm(forms.Form):
    items = forms.TypedMultipleChoiceField(coerce=int, error_messages={"required": "Tick at least one item."})
    price = forms.CharField(
        label="Your price for all the ticked items",
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "size": 10}),
        error_messages={"required": "Name a price."},
    )

    def __init__(self, data: QueryDict | None, item_count: int) -> None:
        super().__init__(data, label_suffix="")
        self.fields["items"].choices = [(item, item) for item in range(item_count)]  # type: ignore[attr-defined]

    def clean_price(self) -> float:
        price = parse_number(self.cleaned_data["price"])
        if price is None or "%" in self.cleaned_data["price"] or not 0 <= price <= HIGHEST_AMOUNT:
            raise forms.ValidationError("Type a sum of 0 or more, such as 12.50.")
        return price
