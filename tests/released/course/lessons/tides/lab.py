def run(request):
    temperatures = [float(word) for word in request.data[0].read_text().split()]
    return {"seeds": request.seeds, "windows": [1, 3], "temperatures": temperatures}
