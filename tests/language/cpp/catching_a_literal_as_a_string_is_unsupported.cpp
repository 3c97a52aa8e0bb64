int main() { try { throw "word"; } catch (string) { } catch (...) { } } // expect error: catch (string)
