module cardhall.example/bot

go 1.19
