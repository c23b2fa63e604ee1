document.getElementById("app").textContent = "Cardhall";
