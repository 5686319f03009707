"""From tables of reviews to results, reports and notebook views."""
