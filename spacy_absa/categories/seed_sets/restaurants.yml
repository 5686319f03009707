# For restaurants, cafés and bars.
food: [dish, meal, taste, delicious, bland, menu, portions, chicken, pasta, dessert]
drinks: [wine, beer, cocktail, coffee, tea, wine list]
service: [staff, waiter, waitress, manager, rude, friendly, attentive, slow, waited, reservation]
price: [expensive, cheap, value, bill, overpriced, affordable, cost]
ambience: [atmosphere, decor, music, cozy, noisy, crowded, romantic, seating, environment]
location: [neighborhood, view, parking, located, street]
cleanliness: [clean, dirty, sticky, restroom, hygiene]
general: [restaurant, place, recommend, overall, experience, again, love, disappointed, visit, favorite]
