module example.com/reruns

go 1.21
