"""Broad categories for the corpora that people labelled, with seeds that were typed before any scoring."""

from collections.abc import Mapping
from typing import NamedTuple

from spacy_absa.categories.seeds import GENERAL


class Scheme(NamedTuple):
    seeds: Mapping[str, list[str]]
    # A label such as ROOMS#PRICES goes to the first category that lists it, its entity or its attribute.
    labels: Mapping[str, str]

    def broad(self, label: str) -> str:
        parts = {label, *label.split("#")}
        return next((name for name, own in self.labels.items() if parts & set(own.split())), GENERAL)


SCHEMES = {
    "hotels": Scheme(
        {
            "room": ["bed", "bathroom", "shower", "spacious", "furniture"],
            "cleanliness": ["clean", "dirty", "stains", "dust", "smell"],
            "service": ["staff", "reception", "friendly", "rude", "helpful"],
            "location": ["central", "walk", "station", "beach", "area"],
            "food": ["breakfast", "restaurant", "dinner", "coffee", "tasty"],
            "price": ["expensive", "cheap", "value", "cost", "money"],
            "facilities": ["pool", "gym", "parking", "lobby", "elevator"],
        },
        {
            "price": "PRICES",
            "cleanliness": "CLEANLINESS",
            "service": "SERVICE",
            "location": "LOCATION",
            "food": "FOOD_DRINKS",
            "facilities": "FACILITIES",
            "room": "ROOMS ROOM_AMENITIES",
        },
    ),
    "restaurants": Scheme(
        {
            "food": ["food", "dish", "taste", "menu", "portion"],
            "drinks": ["wine", "beer", "cocktail", "drinks", "coffee"],
            "service": ["service", "staff", "waiter", "friendly", "rude"],
            "price": ["price", "expensive", "cheap", "value", "bill"],
            "ambience": ["atmosphere", "decor", "music", "cozy", "noisy"],
            "location": ["location", "view", "neighborhood", "street", "parking"],
        },
        {"price": "PRICES"}
        | {name: name.upper() for name in ("food", "drinks", "service", "ambience", "location")},
    ),
    "laptops": Scheme(
        {
            "price": ["cost", "expensive", "cheap", "value", "money"],
            "battery": ["battery life", "charge", "charger", "power", "drains"],
            "screen": ["display", "resolution", "bright", "touchscreen", "colors"],
            "keyboard": ["keys", "typing", "trackpad", "backlit", "mouse"],
            "software": ["windows", "apps", "operating system", "update", "drivers"],
            "support": ["customer service", "warranty", "repair", "refund", "technician"],
            "sound": ["speakers", "audio", "volume", "microphone", "webcam"],
            "ports": ["usb", "hdmi", "wifi", "bluetooth", "connection"],
            "performance": ["fast", "slow", "processor", "memory", "boot"],
            "design": ["look", "light", "thin", "size", "portable"],
            "quality": ["build", "sturdy", "flimsy", "broke", "defective"],
        },
        {
            "price": "PRICE",
            "battery": "BATTERY POWER_SUPPLY",
            "screen": "DISPLAY",
            "keyboard": "KEYBOARD MOUSE",
            "software": "OS SOFTWARE",
            "support": "SUPPORT WARRANTY",
            "sound": "MULTIMEDIA_DEVICES",
            "ports": "PORTS CONNECTIVITY",
            "performance": "OPERATION_PERFORMANCE CPU MEMORY HARD_DISC GRAPHICS",
            "design": "DESIGN_FEATURES PORTABILITY",
            "quality": "QUALITY",
        },
    ),
    "clothing": Scheme(
        {
            "price": ["cost", "expensive", "cheap", "value", "money"],
            "service": ["seller", "shipping", "delivery", "return", "arrived"],
            "size": ["fit", "small", "large", "tight", "length"],
            "look": ["color", "style", "cute", "design", "ugly"],
            "quality": ["material", "fabric", "comfortable", "durable", "stitching"],
        },
        {"price": "PRICES", "service": "SERVICE", "size": "SIZE", "look": "LOOKING", "quality": "QUALITY"},
    ),
    "courses": Scheme(
        {
            "instructor": ["teacher", "professor", "explains", "engaging", "lecturer"],
            "assignments": ["homework", "quiz", "exercises", "exam", "grading"],
            "lectures": ["videos", "presentation", "slides", "lessons", "audio"],
            "material": ["content", "readings", "resources", "notes", "textbook"],
        },
        {
            "instructor": "FACULTY",
            "assignments": "ASSIGNMENTS GRADES",
            "lectures": "PRESENTATION",
            "material": "MATERIAL",
        },
    ),
    "groceries": Scheme(
        {
            "price": ["cost", "expensive", "cheap", "value", "money"],
            "shipping": ["delivery", "arrived", "package", "box", "damaged"],
            "availability": ["find", "store", "stock", "available", "discontinued"],
            "variety": ["size", "options", "portion", "selection", "pack"],
            "taste": ["flavor", "delicious", "fresh", "texture", "ingredients"],
        },
        {
            "price": "PRICES",
            "shipping": "SHIPMENT",
            "availability": "AVAILABILITY",
            "variety": "STYLE_OPTIONS",
            "taste": "QUALITY",
        },
    ),
}
