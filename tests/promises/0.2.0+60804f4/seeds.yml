kitchen: [food, soup, ribs]
machine: {fan: 2, battery life: 1}
