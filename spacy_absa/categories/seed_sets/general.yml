# For reviews of anything: products, places and services.
quality: [durable, sturdy, flimsy, broke, well made, material, defective, reliable, stopped working, fell apart,
  solid, construction, plastic, leather]
price: [cost, expensive, cheap, value, money, overpriced, affordable, bargain, inexpensive, worth, pricey]
service: [staff, customer service, support, waiter, waitress, server, manager, rude, friendly, helpful,
  attentive, refund, warranty]
delivery: [shipping, shipped, arrived, courier, package, late, packaging, delayed]
food: [meal, dish, delicious, taste, tasty, flavor, fresh, bland, menu, portions, cooked, chicken, fish, sushi,
  pizza, salad, sauce, dessert, drinks, wine, beer, coffee]
ambience: [atmosphere, ambiance, decor, environment, music, cozy, romantic, crowded, interior, view]
cleanliness: [dirty, spotless, stains, filthy, hygiene, unclean]
location: [neighborhood, nearby, downtown, parking, walking distance]
appearance: [design, looks, color, style, stylish, cute, sleek, beautiful, ugly]
comfort: [comfortable, uncomfortable, comfy, soft, cushion, ergonomic, hurts, bed]
size: [fit, small, large, big, tight, narrow, weight, heavy, lightweight, bulky, compact]
usability: [easy to use, easy, setup, instructions, interface, intuitive, confusing, controls, buttons]
performance: [speed, fast, powerful, power, battery, sound, screen, picture, signal, connection, software, crashes]
general: [recommend, overall, experience, again, bought, love, disappointed, great, terrible, review]
